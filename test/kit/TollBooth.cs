using Colossal.Serialization.Entities;
using Unity.Entities;
using Unity.Mathematics;

namespace Tolls
{
    public enum Payment : byte { Cash, Card, Pass }

    public struct Sign : ISerializable
    {
        public float3 m_Position;
        public ushort m_Height;

        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
        {
            writer.Write(m_Position);
            writer.Write(m_Height);
        }

        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            reader.Read(out m_Position);
            reader.Read(out m_Height);
        }
    }

    public struct TollBooth : IComponentData, ISerializable
    {
        const int CurrentVersion = 2;

        public Entity m_Road;
        public float m_Price;
        public float m_Discount;
        public Payment m_Payment;
        public Sign m_Sign;
        public int m_Lanes;
        public uint m_Takings;

        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
        {
            writer.Write(CurrentVersion);
            writer.Write(m_Road);
            writer.Write(m_Price);
            writer.Write(m_Discount);
            writer.Write((byte)m_Payment);
            writer.Write(m_Sign);
            writer.Write(m_Lanes);
            writer.Write(m_Takings);
        }

        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            reader.Read(out int version);
            reader.Read(out m_Road);
            reader.Read(out m_Price);
            reader.Read(out m_Discount);
            reader.Read(out byte payment);
            m_Payment = (Payment)payment;
            reader.Read(out m_Sign);
            m_Lanes = 1;
            if (version >= 2)
            {
                reader.Read(out m_Lanes);
            }
            if (reader.context.version >= Game.Version.pathfindState)
            {
                reader.Read(out m_Takings);
            }
        }
    }
}
