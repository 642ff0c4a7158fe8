// What the tests' C# calls without holding it. It is compiled against this, which is then not given to pathpack.

using System;
using System.Collections.Generic;
using Colossal.Serialization.Entities;
using Unity.Entities;
using Unity.Mathematics;

public static class Library
{
    public interface ISaved : ISerializable { }
    public static bool IsOff;
    public static Game.FormatTags CurrentTag;
    public static Mystery Settings;
    public static void Fill(object target) { }
    public static T Make<T>() => default;
    public static int Encode(int value) => value;
    public static void Read(this IReader reader, ref Unity.Collections.NativeList<int> list) { }
    public static void Save<T>(T writer, int value) { }
    public static void Load<T>(T reader, ref int value) { }
    public static void Run(Action action) { }
    public static int ReadVarInt<T>(this T reader) where T : IReader => 0;
    public static void Prepare<T>(this ref T record) where T : struct { }
}

public static class Log { public static void Info(object text) { } public static void Error(object text) { } }
public static class Clock { public static bool IsLate() => false; }
public static class Settings { public static bool Extra; }
public static class Shared { public static object Current; }
public static class Registry { public static object Find(int key) => null; public static void Put(object item) { } }

public interface ISaved : ISerializable { }
public interface ISavedComponent<T> : IComponentData, ISerializable { }
public interface ILibraryComponent : IComponentData { }
public interface IOther { }
public delegate void Getter(out byte value);

public struct Mystery : ISerializable
{
    public void Serialize<T>(T writer) where T : IWriter { }
    public void Deserialize<T>(T reader) where T : IReader { }
}

namespace Unity.Collections
{
    public struct BitField32 { public uint m_Value; public void SetBits(int position, bool value) { } }

    public struct FixedList64Bytes<T>
    {
        public int Capacity => 0;
        public void Add(T item) { }
        public void Resize(int length) { }
        public void RemoveAt(int index) { }
        public List<T>.Enumerator GetEnumerator() => default;
    }
}

namespace Game.Pathfind
{
    public enum PathMethod : ushort { }

    public struct PathNode : ISerializable
    {
        public void Serialize<T>(T writer) where T : IWriter { }
        public void Deserialize<T>(T reader) where T : IReader { }
    }
}
