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
    /// <summary>Writes the encodings of spec/wire-format.md.</summary>
    public sealed class Writer : IWriter
    {
        readonly MemoryStream stream = new MemoryStream();
        readonly BinaryWriter output;
        public Context context { get; }

        public Writer(Context context) { this.context = context; output = new BinaryWriter(stream); }
        public byte[] ToArray() => stream.ToArray();

        public WriterBlock Begin() { Write(0); return new WriterBlock { start = (int)stream.Position }; }
        public bool End(WriterBlock block) { int size; return End(block, out size); }
        public bool End(WriterBlock block, out int size)
        {
            stream.Position = block.start - 4;
            Write(size = (int)stream.Length - block.start);
            stream.Position = stream.Length;
            return true;
        }

        public void Write(bool value) => output.Write(value);
        public void Write(byte value) => output.Write(value);
        public void Write(sbyte value) => output.Write(value);
        public void Write(short value) => output.Write(value);
        public void Write(ushort value) => output.Write(value);
        public void Write(int value) => output.Write(value);
        public void Write(uint value) => output.Write(value);
        public void Write(long value) => output.Write(value);
        public void Write(ulong value) => output.Write(value);
        public void Write(float value) => output.Write(value);
        public void Write(double value) => output.Write(value);

        // Each UTF-16 unit is encoded alone, so no Encoding will do: half a surrogate pair takes three bytes.
        public void Write(char value)
        {
            int more = value < 0x80 ? 0 : value < 0x800 ? 1 : 2;
            Write((byte)(more == 0 ? value : 0xff80 >> more | value >> 6 * more));
            while (more-- > 0) Write((byte)(0x80 | value >> 6 * more & 0x3f));
        }

        public void Write(string value) { Write(value.Length); foreach (char unit in value) Write(unit); }
        public void Write(Entity value) => Write(value.Version == 0 ? -1 : value.Index - 1);
        public void Write(Entity value, bool ignoreVersion) => Write(ignoreVersion || value.Version != 0 ? value.Index - 1 : -1);

        public void Write(float2 v) { Write(v.x); Write(v.y); }
        public void Write(float3 v) { Write(v.x); Write(v.y); Write(v.z); }
        public void Write(float4 v) { Write(v.x); Write(v.y); Write(v.z); Write(v.w); }
        public void Write(int2 v) { Write(v.x); Write(v.y); }
        public void Write(int3 v) { Write(v.x); Write(v.y); Write(v.z); }
        public void Write(int4 v) { Write(v.x); Write(v.y); Write(v.z); Write(v.w); }
        public void Write(uint4 v) { Write(v.x); Write(v.y); Write(v.z); Write(v.w); }
        public void Write(bool2 v) => Write(new bool4(v.x, v.y, false, false));
        public void Write(bool3 v) => Write(new bool4(v, false));
        public void Write(bool4 v) => Write((byte)((v.x ? 1 : 0) | (v.y ? 2 : 0) | (v.z ? 4 : 0) | (v.w ? 8 : 0)));
        public void Write(quaternion v) => Write(v.value);
        public void Write(Color v) => Write(new float4(v.r, v.g, v.b, v.a));
        public void Write(Color32 v) { Write(v.r); Write(v.g); Write(v.b); Write(v.a); }
        public void Write(Hash128 v) => Write(v.value);
        public void Write(Bezier4x3 v) { Write(v.a); Write(v.b); Write(v.c); Write(v.d); }

        public void Write<T>(T value) where T : ISerializable => value.Serialize(this);
        public void Write(NativeArray<Entity> items) { foreach (Entity item in items) Write(item); }
        public void Write(NativeArray<int> items) { foreach (int item in items) Write(item); }
        public void Write(NativeArray<int2> items) { foreach (int2 item in items) Write(item); }
        public void Write(NativeArray<ushort> items) { foreach (ushort item in items) Write(item); }
        public void Write(NativeArray<byte> items) { foreach (byte item in items) Write(item); }
        public void Write(NativeArray<float2> items) { foreach (float2 item in items) Write(item); }
        public void Write(NativeArray<float4> items) { foreach (float4 item in items) Write(item); }
        public void Write(NativeArray<byte> items, int stride) { throw new NotBuilt("the kit does not filter bytes by a stride"); }
        public void Write(NativeList<int> items) { Write(items.Length); Write(items.AsArray()); }
        public void Write(NativeList<Entity> items) { Write(items.Length); Write(items.AsArray()); }
        public void Write<T>(NativeArray<T> items) where T : struct, ISerializable { foreach (T item in items) Write(item); }
    }
}
