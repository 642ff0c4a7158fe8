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
        public static Color clear => new Color(0, 0, 0, 0);
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 zero => new Vector2();
        public static implicit operator Vector2(float2 v) => new Vector2(v.x, v.y);
        public static implicit operator float2(Vector2 v) => new float2(v.x, v.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        public static implicit operator Vector3(float3 v) => new Vector3(v.x, v.y, v.z);
        public static implicit operator float3(Vector3 v) => new float3(v.x, v.y, v.z);
    }

    public static class Mathf
    {
        public static int RoundToInt(float value) => (int)Math.Round(value);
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
