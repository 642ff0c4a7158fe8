// Values that are made of vectors, and the arithmetic that a Deserialize uses to mend old data.

using System;
using Unity.Mathematics;

namespace Unity.Mathematics
{
    public struct quaternion
    {
        public float4 value;
        public quaternion(float4 value) { this.value = value; }
        public quaternion(float x, float y, float z, float w) : this(new float4(x, y, z, w)) { }
        public static readonly quaternion identity = new quaternion(0, 0, 0, 1);
    }

    public struct float2x2
    {
        public float2 c0, c1;
        public float2x2(float2 c0, float2 c1) { this.c0 = c0; this.c1 = c1; }
    }

    public struct float3x2
    {
        public float3 c0, c1;
        public float3x2(float3 c0, float3 c1) { this.c0 = c0; this.c1 = c1; }
    }

    public struct float3x3
    {
        public float3 c0, c1, c2;
        public float3x3(float3 c0, float3 c1, float3 c2) { this.c0 = c0; this.c1 = c1; this.c2 = c2; }
    }

    public struct float4x4
    {
        public float4 c0, c1, c2, c3;
        public float4x4(float4 c0, float4 c1, float4 c2, float4 c3) { this.c0 = c0; this.c1 = c1; this.c2 = c2; this.c3 = c3; }
    }

    public struct Random
    {
        public uint state;
    }

    public static class math
    {
        public const float PI = (float)Math.PI;
        public static int min(int a, int b) => a < b ? a : b;
        public static uint min(uint a, uint b) => a < b ? a : b;
        public static long min(long a, long b) => a < b ? a : b;
        public static ulong min(ulong a, ulong b) => a < b ? a : b;
        public static float min(float a, float b) => float.IsNaN(b) || a < b ? a : b;
        public static double min(double a, double b) => double.IsNaN(b) || a < b ? a : b;
        public static int max(int a, int b) => a > b ? a : b;
        public static uint max(uint a, uint b) => a > b ? a : b;
        public static long max(long a, long b) => a > b ? a : b;
        public static ulong max(ulong a, ulong b) => a > b ? a : b;
        public static float max(float a, float b) => float.IsNaN(b) || a > b ? a : b;
        public static double max(double a, double b) => double.IsNaN(b) || a > b ? a : b;
        public static int clamp(int value, int low, int high) => max(low, min(high, value));
        public static uint clamp(uint value, uint low, uint high) => max(low, min(high, value));
        public static long clamp(long value, long low, long high) => max(low, min(high, value));
        public static ulong clamp(ulong value, ulong low, ulong high) => max(low, min(high, value));
        public static float clamp(float value, float low, float high) => max(low, min(high, value));
        public static double clamp(double value, double low, double high) => max(low, min(high, value));
        public static float saturate(float value) => clamp(value, 0f, 1f);
        public static int abs(int value) => max(-value, value);
        public static long abs(long value) => max(-value, value);
        public static float abs(float value) => Math.Abs(value);
        public static double abs(double value) => Math.Abs(value);
        public static float2 abs(float2 v) => new float2(abs(v.x), abs(v.y));
        public static float3 abs(float3 v) => new float3(abs(v.x), abs(v.y), abs(v.z));
        public static float sqrt(float value) => (float)Math.Sqrt(value);
        public static float pow(float value, float power) => (float)Math.Pow(value, power);
        public static float lerp(float from, float to, float share) => from + share * (to - from);
        public static float radians(float degrees) => degrees * (PI / 180);
        public static float degrees(float radians) => radians * (180 / PI);
        public static uint asuint(float value) => BitConverter.ToUInt32(BitConverter.GetBytes(value), 0);
        public static float asfloat(uint bits) => BitConverter.ToSingle(BitConverter.GetBytes(bits), 0);
        public static float round(float value) => (float)Math.Round(value);
        public static float floor(float value) => (float)Math.Floor(value);
        public static float ceil(float value) => (float)Math.Ceiling(value);
        public static int select(int ifFalse, int ifTrue, bool test) => test ? ifTrue : ifFalse;
        public static float select(float ifFalse, float ifTrue, bool test) => test ? ifTrue : ifFalse;
        public static float2 select(float2 ifFalse, float2 ifTrue, bool2 test) =>
            new float2(test.x ? ifTrue.x : ifFalse.x, test.y ? ifTrue.y : ifFalse.y);
        public static int2 select(int2 ifFalse, int2 ifTrue, bool2 test) =>
            new int2(test.x ? ifTrue.x : ifFalse.x, test.y ? ifTrue.y : ifFalse.y);
        public static float3 up() => new float3(0, 1, 0);
        public static float3 forward() => new float3(0, 0, 1);
        public static bool any(bool2 v) => v.x || v.y;
        public static bool any(bool3 v) => v.x || v.y || v.z;
        public static bool any(bool4 v) => v.x || v.y || v.z || v.w;
        public static bool all(bool2 v) => v.x && v.y;
        public static bool all(bool3 v) => v.x && v.y && v.z;
        public static bool all(bool4 v) => v.x && v.y && v.z && v.w;
        public static bool2 isfinite(float2 v) => new bool2(isfinite(v.x), isfinite(v.y));
        public static bool3 isfinite(float3 v) => new bool3(isfinite(v.x), isfinite(v.y), isfinite(v.z));
        public static bool4 isfinite(float4 v) => new bool4(isfinite(v.xyz), isfinite(v.w));
        public static bool isnan(float value) => float.IsNaN(value);
        public static bool isfinite(float value) => abs(value) < float.PositiveInfinity;
    }
}

namespace Colossal.Mathematics
{
    public struct Bezier4x3
    {
        public float3 a, b, c, d;
        public Bezier4x3(float3 a, float3 b, float3 c, float3 d) { this.a = a; this.b = b; this.c = c; this.d = d; }
    }

    public struct Sphere3
    {
        public float radius;
        public float3 position;
    }

    public struct Bounds1
    {
        public float min, max;
        public Bounds1(float min, float max) { this.min = min; this.max = max; }
    }

    public struct Bounds2
    {
        public float2 min, max;
        public Bounds2(float2 min, float2 max) { this.min = min; this.max = max; }
    }

    public struct Bounds3
    {
        public float3 min, max;
        public Bounds3(float3 min, float3 max) { this.min = min; this.max = max; }
    }
}
