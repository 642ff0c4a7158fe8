using System;
using System.IO;
using Colossal;
using Colossal.Mathematics;
using Colossal.Serialization.Entities;
using Unity.Collections;
using Unity.Entities;
using Unity.Mathematics;
using UnityEngine;

namespace Pathpack
{
    /// <summary>Reads the encodings of spec/wire-format.md from one record.</summary>
    public sealed class Reader : IReader
    {
        readonly byte[] data;
        public int position { get; private set; }
        public Context context { get; }

        public Reader(byte[] data, Context context) { this.data = data; this.context = context; }

        /// <summary>Passes over some bytes, and gives the offset of the first.</summary>
        int Take(int size)
        {
            if (size < 0 || size > data.Length - position)
                throw new EndOfStreamException($"reads {size} more at byte {position}, but the record ends at {data.Length}");
            return (position += size) - size;
        }

        public void Skip(int size) => Take(size);
        public ReaderBlock Begin() { int size; return Begin(out size); }
        public ReaderBlock Begin(out int size) { Read(out size); return new ReaderBlock { end = position + size }; }
        public bool End(ReaderBlock block)
        {
            bool exact = position == block.end;
            position = Math.Min(position, block.end);
            Skip(block.end - position);
            return exact;
        }

        public void Read(out bool value) => value = data[Take(1)] != 0;
        public void Read(out byte value) => value = data[Take(1)];
        public void Read(out sbyte value) => value = (sbyte)data[Take(1)];
        public void Read(out short value) => value = BitConverter.ToInt16(data, Take(2));
        public void Read(out ushort value) => value = BitConverter.ToUInt16(data, Take(2));
        public void Read(out int value) => value = BitConverter.ToInt32(data, Take(4));
        public void Read(out uint value) => value = BitConverter.ToUInt32(data, Take(4));
        public void Read(out long value) => value = BitConverter.ToInt64(data, Take(8));
        public void Read(out ulong value) => value = BitConverter.ToUInt64(data, Take(8));
        public void Read(out float value) => value = BitConverter.ToSingle(data, Take(4));
        public void Read(out double value) => value = BitConverter.ToDouble(data, Take(8));

        public void Read(out char value)
        {
            int lead = data[Take(1)];
            int more = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
            int unit = more == 0 ? lead : lead & (0x3f >> more);
            while (more-- > 0) unit = unit << 6 | data[Take(1)] & 0x3f;
            value = (char)unit;
        }

        public void Read(out string value)
        {
            var units = new char[ReadCount()];
            for (int i = 0; i < units.Length; i++) Read(out units[i]);
            value = new string(units);
        }

        // Every saved number stands for a live entity, whose index and version are never 0.
        public void Read(out Entity value)
        {
            int number;
            Read(out number);
            value = number < 0 ? Entity.Null : new Entity { Index = number + 1, Version = 1 };
        }

        public void Read(out float2 v) { Read(out v.x); Read(out v.y); }
        public void Read(out float3 v) { Read(out v.x); Read(out v.y); Read(out v.z); }
        public void Read(out float4 v) { Read(out v.x); Read(out v.y); Read(out v.z); Read(out v.w); }
        public void Read(out int2 v) { Read(out v.x); Read(out v.y); }
        public void Read(out int3 v) { Read(out v.x); Read(out v.y); Read(out v.z); }
        public void Read(out int4 v) { Read(out v.x); Read(out v.y); Read(out v.z); Read(out v.w); }
        public void Read(out uint4 v) { Read(out v.x); Read(out v.y); Read(out v.z); Read(out v.w); }
        public void Read(out bool2 v) { bool4 all; Read(out all); v = new bool2(all.x, all.y); }
        public void Read(out bool3 v) { bool4 all; Read(out all); v = new bool3(all.x, all.y, all.z); }
        public void Read(out bool4 v)
        {
            int bits = data[Take(1)];
            v = new bool4((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0);
        }
        public void Read(out quaternion v) => Read(out v.value);
        public void Read(out Color v) { Read(out v.r); Read(out v.g); Read(out v.b); Read(out v.a); }
        public void Read(out Color32 v) { Read(out v.r); Read(out v.g); Read(out v.b); Read(out v.a); }
        public void Read(out Hash128 v) => Read(out v.value);
        public void Read(out Bezier4x3 v) { Read(out v.a); Read(out v.b); Read(out v.c); Read(out v.d); }

        public void Read<T>(out T value) where T : struct, ISerializable { value = default(T); value.Deserialize(this); }
        public void Read<T>(T value) where T : class, ISerializable => value.Deserialize(this);

        public void Read(NativeArray<Entity> items) => Fill<Entity>(items, Read);
        public void Read(NativeArray<int> items) => Fill<int>(items, Read);
        public void Read(NativeArray<int2> items) => Fill<int2>(items, Read);
        public void Read(NativeArray<ushort> items) => Fill<ushort>(items, Read);
        public void Read(NativeArray<byte> items) => Fill<byte>(items, Read);
        public void Read(NativeArray<float2> items) => Fill<float2>(items, Read);
        public void Read(NativeArray<float4> items) => Fill<float4>(items, Read);
        public void Read(NativeArray<byte> items, int stride) { throw new NotBuilt("the kit does not filter bytes by a stride"); }
        public void Read(NativeList<int> items) { items.Length = ReadCount(); Read(items.AsArray()); }
        public void Read(NativeList<Entity> items) { items.Length = ReadCount(); Read(items.AsArray()); }
        public void Read<T>(NativeArray<T> items) where T : struct, ISerializable => Fill<T>(items, Read<T>);

        delegate void ReadOne<T>(out T item);

        static void Fill<T>(NativeArray<T> items, ReadOne<T> read) where T : struct
        {
            for (int i = 0; i < items.Length; i++) { T item; read(out item); items[i] = item; }
        }

        /// <summary>Each item takes at least a byte, so a wrong count fails here and not for want of memory.</summary>
        int ReadCount()
        {
            int count;
            Read(out count);
            if (count < 0) throw new InvalidDataException($"reads the count {count} at byte {position - 4}");
            position = Take(count);
            return count;
        }
    }
}
