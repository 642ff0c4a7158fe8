// The game's serialization interfaces. IWriter and IReader have just the game's overloads, since a mod's own extension
// methods apply only where none of these does.

using System;
using System.Collections.Generic;
using Colossal.Mathematics;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using UnityEngine;

namespace Colossal.Serialization.Entities
{
    public interface ISerializable
    {
        void Serialize<TWriter>(TWriter writer) where TWriter : IWriter;
        void Deserialize<TReader>(TReader reader) where TReader : IReader;
    }

    public interface IEmptySerializable { }
    public interface ISerializeAsEnabled { }
    public interface IStrideSerializable : ISerializable { int GetStride(Context context); }
    public interface IDefaultSerializable : ISerializable { void SetDefaults(Context context); }

    public interface IJobSerializable
    {
        JobHandle Serialize<TWriter>(EntityWriterData writerData, JobHandle inputDeps) where TWriter : struct, IWriter;
        JobHandle Deserialize<TReader>(EntityReaderData readerData, JobHandle inputDeps) where TReader : struct, IReader;
        JobHandle SetDefaults(Context context);
    }

    public struct EntityWriterData { }
    public struct EntityReaderData { }

    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public class FormerlySerializedAsAttribute : Attribute
    {
        public FormerlySerializedAsAttribute(string oldName) { }
    }

    public enum Purpose { SaveGame, NewGame, LoadGame, SaveMap, NewMap, LoadMap, Cleanup }

    public struct ContextFormat
    {
        readonly HashSet<string> tags;
        public ContextFormat(IEnumerable<string> tags) { this.tags = new HashSet<string>(tags); }
        public bool Has<TTag>(TTag tag) => tags.Contains(tag.ToString());
    }

    public struct Context
    {
        public Purpose purpose { get; set; }
        public Version version { get; set; }
        public ContextFormat format { get; set; }
        public Hash128 instigatorGuid { get; set; }
    }

    public struct WriterBlock { internal int start; }
    public struct ReaderBlock { internal int end; }

    public interface IWriter
    {
        Context context { get; }
        WriterBlock Begin();
        bool End(WriterBlock block);
        bool End(WriterBlock block, out int size);
        void Write(bool value);
        void Write(byte value);
        void Write(sbyte value);
        void Write(short value);
        void Write(ushort value);
        void Write(int value);
        void Write(uint value);
        void Write(long value);
        void Write(ulong value);
        void Write(float value);
        void Write(double value);
        void Write(char value);
        void Write(string value);
        void Write(Entity value);
        void Write(Entity value, bool ignoreVersion);
        void Write(float2 value);
        void Write(float3 value);
        void Write(float4 value);
        void Write(int2 value);
        void Write(int3 value);
        void Write(int4 value);
        void Write(bool2 value);
        void Write(bool3 value);
        void Write(bool4 value);
        void Write(uint4 value);
        void Write(quaternion value);
        void Write(Color value);
        void Write(Color32 value);
        void Write(Hash128 value);
        void Write(Bezier4x3 value);
        void Write(NativeArray<Entity> value);
        void Write(NativeArray<int> value);
        void Write(NativeArray<int2> value);
        void Write(NativeArray<ushort> value);
        void Write(NativeArray<byte> value);
        void Write(NativeArray<float2> value);
        void Write(NativeArray<float4> value);
        void Write(NativeArray<byte> value, int stride);
        void Write(NativeList<int> value);
        void Write(NativeList<Entity> value);
        void Write<T>(NativeArray<T> value) where T : struct, ISerializable;
        void Write<T>(T value) where T : ISerializable;
    }

    public interface IReader
    {
        Context context { get; }
        ReaderBlock Begin();
        ReaderBlock Begin(out int size);
        bool End(ReaderBlock block);
        void Skip(int size);
        void Read(out bool value);
        void Read(out byte value);
        void Read(out sbyte value);
        void Read(out short value);
        void Read(out ushort value);
        void Read(out int value);
        void Read(out uint value);
        void Read(out long value);
        void Read(out ulong value);
        void Read(out float value);
        void Read(out double value);
        void Read(out char value);
        void Read(out string value);
        void Read(out Entity value);
        void Read(out float2 value);
        void Read(out float3 value);
        void Read(out float4 value);
        void Read(out int2 value);
        void Read(out int3 value);
        void Read(out int4 value);
        void Read(out bool2 value);
        void Read(out bool3 value);
        void Read(out bool4 value);
        void Read(out uint4 value);
        void Read(out quaternion value);
        void Read(out Color value);
        void Read(out Color32 value);
        void Read(out Hash128 value);
        void Read(out Bezier4x3 value);
        void Read(NativeArray<Entity> value);
        void Read(NativeArray<int> value);
        void Read(NativeArray<int2> value);
        void Read(NativeArray<ushort> value);
        void Read(NativeArray<byte> value);
        void Read(NativeArray<float2> value);
        void Read(NativeArray<float4> value);
        void Read(NativeArray<byte> value, int stride);
        void Read(NativeList<int> value);
        void Read(NativeList<Entity> value);
        void Read<T>(NativeArray<T> value) where T : struct, ISerializable;
        void Read<T>(out T value) where T : struct, ISerializable;
        void Read<T>(T value) where T : class, ISerializable;
    }
}
