// The first release of the mod in docs/mod-authors.md.

using Colossal.Serialization.Entities;
using Unity.Entities;

namespace Tolls
{
    public struct TollBooth : IComponentData, ISerializable
    {
        public Entity m_Road;
        public float m_Price;

        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
        {
            writer.Write((byte)1);
            writer.Write(m_Road);
            writer.Write(m_Price);
        }

        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            reader.Read(out byte version);
            reader.Read(out m_Road);
            reader.Read(out m_Price);
        }
    }
}
