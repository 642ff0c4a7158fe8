// Components that use what the mod's OnLoad would have set, in a file with today's form of namespace.

using System.Collections.Generic;
using Colossal.Logging;
using Colossal.Serialization.Entities;
using Unity.Entities;

namespace Péage;

public class Mod
{
    public static ILog Log { get; private set; }
    public static List<int> Loaded { get; private set; }
    public void OnLoad() { Log = LogManager.GetLogger("Péage"); Loaded = new List<int>(); }
}

public struct Logs : IComponentData, ISerializable
{
    public int m_Count;
    public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter { writer.Write(m_Count); }
    public void Deserialize<TReader>(TReader reader) where TReader : IReader
    {
        reader.Read(out m_Count);
        Mod.Log.InfoFormat("read {0}", m_Count);
    }
}

public struct Registers : IComponentData, ISerializable
{
    public int m_Count;
    public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter { writer.Write(m_Count); }
    public void Deserialize<TReader>(TReader reader) where TReader : IReader
    {
        reader.Read(out m_Count);
        Mod.Loaded.Add(m_Count);
    }
}

/// <summary>Its own fault: an old record leaves the name null, and it is then written.</summary>
public struct Unnamed : IComponentData, ISerializable
{
    public string m_Name;
    public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
    {
        writer.Write(2);
        writer.Write(m_Name.Trim());
    }
    public void Deserialize<TReader>(TReader reader) where TReader : IReader
    {
        reader.Read(out int version);
        if (version >= 2) reader.Read(out m_Name);
        else reader.Read(out int number);
    }
}
