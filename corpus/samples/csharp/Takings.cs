using Colossal.Serialization.Entities;
using Unity.Entities;

namespace Tolls;

// Deserialize has a slip on purpose, for the manual's example of `pathpack check`.
public struct Takings : IBufferElementData, ISerializable
{
    public int m_Day;
    public int m_Amount;

    public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
    {
        writer.Write(m_Day);
        writer.Write(m_Amount);
    }

    public void Deserialize<TReader>(TReader reader) where TReader : IReader
    {
        reader.Read(out m_Amount);
        reader.Read(out m_Day);
    }
}
