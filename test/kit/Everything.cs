// A mod as they really are: its components lean on code that needs the game.

using System;
using Colossal.Logging;
using Colossal.Serialization.Entities;
using Colossal.UI.Binding;
using Game;
using Game.Pathfind;
using Unity.Collections;
using Unity.Entities;
using Unity.Mathematics;
using Edge = Game.Net.Edge;

namespace Everything
{
    public partial class UpgradeSystem : GameSystemBase
    {
        public static readonly ILog Log = LogManager.GetLogger("Everything");
        public static readonly int2 NoLane = new int2(-1);
        EntityQuery m_Query;
        protected override void OnUpdate() { m_Query = GetEntityQuery(ComponentType.ReadOnly<Edge>()); }
    }

    [InternalBufferCapacity(0), Unity.Burst.BurstCompile]
    public struct Values : IBufferElementData, ISerializable, IJsonWritable
    {
        bool a; byte b; sbyte c; short d; ushort e; int f; uint g; long h; ulong i; float j; double k; char l; string m;
        Entity n; float2 o; float3 p; float4 q; int2 r; int3 s; int4 t; bool2 u; bool3 v; bool4 w; quaternion x;
        UnityEngine.Color y; UnityEngine.Color32 z; Colossal.Hash128 hash; Colossal.Mathematics.Bezier4x3 curve;
        PathMethod method;

        public void Write(IJsonWriter writer) { writer.Write(f); }

        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
        {
            writer.Write(a); writer.Write(b); writer.Write(c); writer.Write(d); writer.Write(e); writer.Write(f);
            writer.Write(g); writer.Write(h); writer.Write(i); writer.Write(j); writer.Write(k); writer.Write(l);
            writer.Write(m); writer.Write(n); writer.Write(o); writer.Write(p); writer.Write(q); writer.Write(r);
            writer.Write(s); writer.Write(t); writer.Write(u); writer.Write(v); writer.Write(w); writer.Write(x);
            writer.Write(y); writer.Write(z); writer.Write(hash); writer.Write(curve); writer.Write((ushort)method);
        }

        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            Console.WriteLine("this is no reply");
            UpgradeSystem.Log.Info("nor is this");
            reader.Read(out a); reader.Read(out b); reader.Read(out c); reader.Read(out d); reader.Read(out e);
            reader.Read(out f); reader.Read(out g); reader.Read(out h); reader.Read(out i); reader.Read(out j);
            reader.Read(out k); reader.Read(out l); reader.Read(out m); reader.Read(out n); reader.Read(out o);
            reader.Read(out p); reader.Read(out q); r = UpgradeSystem.NoLane;
            if (reader.context.format.Has(FormatTags.TradeCostFix)) reader.Read(out r);
            reader.Read(out s); reader.Read(out t); reader.Read(out u); reader.Read(out v); reader.Read(out w);
            reader.Read(out x); reader.Read(out y); reader.Read(out z); reader.Read(out hash); reader.Read(out curve);
            reader.Read(out ushort stored);
            method = (PathMethod)stored;
        }
    }

    public struct Route : IComponentData, ISerializable
    {
        public NativeList<Entity> m_Stops;
        public int m_Timer;

        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter
        {
            WriterBlock block = writer.Begin();
            writer.Write(m_Stops.Length);
            for (int i = 0; i < m_Stops.Length; i++) writer.Write(m_Stops[i]);
            writer.End(block);
            writer.Write(m_Timer);
        }

        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            ReaderBlock block = reader.Begin();
            reader.Read(out int count);
            m_Stops = new NativeList<Entity>(count, Allocator.Persistent);
            for (int i = 0; i < count; i++)
            {
                reader.Read(out Entity stop);
                m_Stops.Add(stop);
            }
            reader.End(block);
            reader.Read(out m_Timer);
            m_Timer = 0;
        }
    }

    public struct NeedsTheGame : IComponentData, ISerializable
    {
        public int m_Count;

        public void Serialize<TWriter>(TWriter writer) where TWriter : IWriter { writer.Write(m_Count); }

        public void Deserialize<TReader>(TReader reader) where TReader : IReader
        {
            reader.Read(out m_Count);
            World.DefaultGameObjectInjectionWorld.Update();
        }
    }
}
