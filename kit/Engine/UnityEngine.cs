using System;
using Unity.Mathematics;

namespace UnityEngine
{
    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a = 1) { this.r = r; this.g = g; this.b = b; this.a = a; }
        public static Color white => new Color(1, 1, 1);
        public static Color black => new Color(0, 0, 0);
        public static Color gray => new Color(0.5f, 0.5f, 0.5f);
        public static Color red => new Color(1, 0, 0);
        public static Color green => new Color(0, 1, 0);
        public static Color blue => new Color(0, 0, 1);
        public static bool operator ==(Color x, Color y) => x.Equals(y);
        public static bool operator !=(Color x, Color y) => !x.Equals(y);
        public static Color clear => new Color(0, 0, 0, 0);
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
        static byte Level(float share) => (byte)Mathf.Round(Mathf.Clamp01(share) * 255);
        public static implicit operator Color32(Color c) => new Color32(Level(c.r), Level(c.g), Level(c.b), Level(c.a));
        public static implicit operator Color(Color32 c) => new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero => new Vector2();
        public static Vector2 one => new Vector2(1, 1);
        public static implicit operator Vector2(float2 v) => new Vector2(v.x, v.y);
        public static implicit operator float2(Vector2 v) => new float2(v.x, v.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        public static Vector3 one => new Vector3(1, 1, 1);
        public static implicit operator Vector3(float3 v) => new Vector3(v.x, v.y, v.z);
        public static implicit operator float3(Vector3 v) => new float3(v.x, v.y, v.z);
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static implicit operator Vector4(float4 v) => new Vector4(v.x, v.y, v.z, v.w);
        public static implicit operator float4(Vector4 v) => new float4(v.x, v.y, v.z, v.w);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Quaternion identity => quaternion.identity;
        public static implicit operator Quaternion(quaternion q) => new Quaternion(q.value.x, q.value.y, q.value.z, q.value.w);
        public static implicit operator quaternion(Quaternion q) => new quaternion(q.x, q.y, q.z, q.w);
    }

    public struct Vector2Int
    {
        public int x, y;
        public Vector2Int(int x, int y) { this.x = x; this.y = y; }
    }

    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }

    public static class Mathf
    {
        public const float PI = (float)Math.PI;
        public static int RoundToInt(float value) => (int)Math.Round(value);
        public static int FloorToInt(float value) => (int)Math.Floor(value);
        public static int CeilToInt(float value) => (int)Math.Ceiling(value);
        public static float Round(float value) => (float)Math.Round(value);
        public static float Floor(float value) => (float)Math.Floor(value);
        public static float Ceil(float value) => (float)Math.Ceiling(value);
        public static float Sqrt(float value) => (float)Math.Sqrt(value);
        public static float Pow(float value, float power) => (float)Math.Pow(value, power);
        public static float Lerp(float from, float to, float share) => from + (to - from) * Clamp01(share);
        public static int Abs(int value) => Math.Abs(value);
        public static float Abs(float value) => Math.Abs(value);
        public static int Min(int a, int b) => a < b ? a : b;
        public static float Min(float a, float b) => a < b ? a : b;
        public static int Max(int a, int b) => a > b ? a : b;
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Clamp(int value, int low, int high) => value < low ? low : value > high ? high : value;
        public static float Clamp(float value, float low, float high) => value < low ? low : value > high ? high : value;
        public static float Clamp01(float value) => Clamp(value, 0f, 1f);
    }

    public static class Debug
    {
        public static void Log(object message) => Console.Error.WriteLine(message);
        public static void LogWarning(object message) => Log(message);
        public static void LogError(object message) => Log(message);
    }
}

namespace Game.Rendering
{
    using UnityEngine;

    public struct ColorSet
    {
        public Color m_Channel0, m_Channel1, m_Channel2;
        public ColorSet(Color all) { m_Channel0 = m_Channel1 = m_Channel2 = all; }
        public Color this[int channel]
        {
            get { return new[] { m_Channel0, m_Channel1, m_Channel2 }[channel]; }
            set { if (channel == 0) m_Channel0 = value; else if (channel == 1) m_Channel1 = value; else m_Channel2 = value; }
        }
    }
}
