// The next release, with a slip: m_Lanes is also read from data of version 1.

using Colossal.Serialization.Entities;
using Unity.Entities;

namespace Tolls
{
    public struct TollBooth : IComponentData, ISerializable
    {
        public Entity m_Road;
        public float m_Price;
        public byte m_Lanes;

        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
        {
            writer.Write((byte)2);
            writer.Write(m_Road);
            writer.Write(m_Price);
            writer.Write(m_Lanes);
        }

        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            reader.Read(out byte version);
            reader.Read(out m_Road);
            reader.Read(out m_Price);
            reader.Read(out m_Lanes);
        }
    }
}
