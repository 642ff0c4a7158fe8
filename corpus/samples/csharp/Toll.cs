using Colossal.Serialization.Entities;
using Unity.Entities;

namespace Tolls;

public enum Payment : byte { Cash, Card, Pass }

public struct Toll : IComponentData, ISerializable
{
    private const byte Current = 2;

    public Entity m_Road;
    public float m_Price;
    public Payment m_Payment;

    public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
    {
        writer.Write(Current);
        writer.Write(m_Road);
        writer.Write(m_Price);
        writer.Write((byte)m_Payment);
    }

    public void Deserialize<TReader>(TReader reader) where TReader : IReader
    {
        reader.Read(out byte version);
        reader.Read(out m_Road);
        reader.Read(out m_Price);
        m_Payment = Payment.Card;
        if (version >= 2)
        {
            reader.Read(out byte payment);
            m_Payment = (Payment)payment;
        }
    }
}
