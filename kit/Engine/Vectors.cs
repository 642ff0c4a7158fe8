// The vectors of Unity.Mathematics. They are partial, so that pathpack can add the rarer swizzles that a mod uses.

namespace Unity.Mathematics
{
    public partial struct float2
    {
        public float x, y;
        public float2(float x, float y) { this.x = x; this.y = y; }
        public float2(float all) : this(all, all) { }
        public static implicit operator float2(float all) => new float2(all);
        public static implicit operator float2(int2 v) => new float2(v.x, v.y);
        public static explicit operator int2(float2 v) => new int2((int)v.x, (int)v.y);
        public float this[int i]
        {
            get { return i == 0 ? x : y; }
            set { if (i == 0) x = value; else y = value; }
        }
        public static readonly float2 zero = new float2(0);
        public static float2 operator +(float2 a, float2 b) => new float2(a.x + b.x, a.y + b.y);
        public static float2 operator -(float2 a, float2 b) => new float2(a.x - b.x, a.y - b.y);
        public static float2 operator *(float2 a, float2 b) => new float2(a.x * b.x, a.y * b.y);
        public static float2 operator /(float2 a, float2 b) => new float2(a.x / b.x, a.y / b.y);
        public static bool2 operator ==(float2 a, float2 b) => new bool2(a.x == b.x, a.y == b.y);
        public static bool2 operator !=(float2 a, float2 b) => new bool2(a.x != b.x, a.y != b.y);
        public static bool2 operator <=(float2 a, float2 b) => new bool2(a.x <= b.x, a.y <= b.y);
        public static bool2 operator >=(float2 a, float2 b) => new bool2(a.x >= b.x, a.y >= b.y);
        public static bool2 operator <(float2 a, float2 b) => new bool2(a.x < b.x, a.y < b.y);
        public static bool2 operator >(float2 a, float2 b) => new bool2(a.x > b.x, a.y > b.y);
        public override string ToString() => $"float2({x}, {y})";
    }

    public partial struct float3
    {
        public float x, y, z;
        public float3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float3(float all) : this(all, all, all) { }
        public float3(float2 xy, float z) : this(xy.x, xy.y, z) { }
        public static implicit operator float3(float all) => new float3(all);
        public static implicit operator float3(int3 v) => new float3(v.x, v.y, v.z);
        public static explicit operator int3(float3 v) => new int3((int)v.x, (int)v.y, (int)v.z);
        public float this[int i]
        {
            get { return i == 0 ? x : i == 1 ? y : z; }
            set { if (i == 0) x = value; else if (i == 1) y = value; else z = value; }
        }
        public static readonly float3 zero = new float3(0);
        public static float3 operator +(float3 a, float3 b) => new float3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static float3 operator -(float3 a, float3 b) => new float3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static float3 operator *(float3 a, float3 b) => new float3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static float3 operator /(float3 a, float3 b) => new float3(a.x / b.x, a.y / b.y, a.z / b.z);
        public float2 xy { get { return new float2(x, y); } set { x = value.x; y = value.y; } }
        public float2 yz { get { return new float2(y, z); } set { y = value.x; z = value.y; } }
        public float2 xz { get { return new float2(x, z); } set { x = value.x; z = value.y; } }
        public static bool3 operator ==(float3 a, float3 b) => new bool3(a.x == b.x, a.y == b.y, a.z == b.z);
        public static bool3 operator !=(float3 a, float3 b) => new bool3(a.x != b.x, a.y != b.y, a.z != b.z);
        public static bool3 operator <=(float3 a, float3 b) => new bool3(a.x <= b.x, a.y <= b.y, a.z <= b.z);
        public static bool3 operator >=(float3 a, float3 b) => new bool3(a.x >= b.x, a.y >= b.y, a.z >= b.z);
        public static bool3 operator <(float3 a, float3 b) => new bool3(a.x < b.x, a.y < b.y, a.z < b.z);
        public static bool3 operator >(float3 a, float3 b) => new bool3(a.x > b.x, a.y > b.y, a.z > b.z);
        public override string ToString() => $"float3({x}, {y}, {z})";
    }

    public partial struct float4
    {
        public float x, y, z, w;
        public float4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public float4(float all) : this(all, all, all, all) { }
        public float4(float2 xy, float2 zw) : this(xy.x, xy.y, zw.x, zw.y) { }
        public float4(float3 xyz, float w) : this(xyz.x, xyz.y, xyz.z, w) { }
        public static implicit operator float4(float all) => new float4(all);
        public static implicit operator float4(int4 v) => new float4(v.x, v.y, v.z, v.w);
        public static explicit operator int4(float4 v) => new int4((int)v.x, (int)v.y, (int)v.z, (int)v.w);
        public float this[int i]
        {
            get { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
            set { if (i == 0) x = value; else if (i == 1) y = value; else if (i == 2) z = value; else w = value; }
        }
        public static readonly float4 zero = new float4(0);
        public static float4 operator +(float4 a, float4 b) => new float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
        public static float4 operator -(float4 a, float4 b) => new float4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
        public static float4 operator *(float4 a, float4 b) => new float4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
        public static float4 operator /(float4 a, float4 b) => new float4(a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w);
        public float2 xy { get { return new float2(x, y); } set { x = value.x; y = value.y; } }
        public float2 zw { get { return new float2(z, w); } set { z = value.x; w = value.y; } }
        public float3 xyz { get { return new float3(x, y, z); } set { x = value.x; y = value.y; z = value.z; } }
        public static bool4 operator ==(float4 a, float4 b) => new bool4(a.x == b.x, a.y == b.y, a.z == b.z, a.w == b.w);
        public static bool4 operator !=(float4 a, float4 b) => new bool4(a.x != b.x, a.y != b.y, a.z != b.z, a.w != b.w);
        public static bool4 operator <=(float4 a, float4 b) => new bool4(a.x <= b.x, a.y <= b.y, a.z <= b.z, a.w <= b.w);
        public static bool4 operator >=(float4 a, float4 b) => new bool4(a.x >= b.x, a.y >= b.y, a.z >= b.z, a.w >= b.w);
        public static bool4 operator <(float4 a, float4 b) => new bool4(a.x < b.x, a.y < b.y, a.z < b.z, a.w < b.w);
        public static bool4 operator >(float4 a, float4 b) => new bool4(a.x > b.x, a.y > b.y, a.z > b.z, a.w > b.w);
        public override string ToString() => $"float4({x}, {y}, {z}, {w})";
    }

    public partial struct int2
    {
        public int x, y;
        public int2(int x, int y) { this.x = x; this.y = y; }
        public int2(int all) : this(all, all) { }
        public static implicit operator int2(int all) => new int2(all);
        public int this[int i]
        {
            get { return i == 0 ? x : y; }
            set { if (i == 0) x = value; else y = value; }
        }
        public static readonly int2 zero = new int2(0);
        public static int2 operator +(int2 a, int2 b) => new int2(a.x + b.x, a.y + b.y);
        public static int2 operator -(int2 a, int2 b) => new int2(a.x - b.x, a.y - b.y);
        public static int2 operator *(int2 a, int2 b) => new int2(a.x * b.x, a.y * b.y);
        public static int2 operator /(int2 a, int2 b) => new int2(a.x / b.x, a.y / b.y);
        public static bool2 operator ==(int2 a, int2 b) => new bool2(a.x == b.x, a.y == b.y);
        public static bool2 operator !=(int2 a, int2 b) => new bool2(a.x != b.x, a.y != b.y);
        public static bool2 operator <=(int2 a, int2 b) => new bool2(a.x <= b.x, a.y <= b.y);
        public static bool2 operator >=(int2 a, int2 b) => new bool2(a.x >= b.x, a.y >= b.y);
        public static bool2 operator <(int2 a, int2 b) => new bool2(a.x < b.x, a.y < b.y);
        public static bool2 operator >(int2 a, int2 b) => new bool2(a.x > b.x, a.y > b.y);
        public override string ToString() => $"int2({x}, {y})";
    }

    public partial struct int3
    {
        public int x, y, z;
        public int3(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
        public int3(int all) : this(all, all, all) { }
        public int3(int2 xy, int z) : this(xy.x, xy.y, z) { }
        public static implicit operator int3(int all) => new int3(all);
        public int this[int i]
        {
            get { return i == 0 ? x : i == 1 ? y : z; }
            set { if (i == 0) x = value; else if (i == 1) y = value; else z = value; }
        }
        public static readonly int3 zero = new int3(0);
        public static int3 operator +(int3 a, int3 b) => new int3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static int3 operator -(int3 a, int3 b) => new int3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static int3 operator *(int3 a, int3 b) => new int3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static int3 operator /(int3 a, int3 b) => new int3(a.x / b.x, a.y / b.y, a.z / b.z);
        public int2 xy { get { return new int2(x, y); } set { x = value.x; y = value.y; } }
        public int2 yz { get { return new int2(y, z); } set { y = value.x; z = value.y; } }
        public int2 xz { get { return new int2(x, z); } set { x = value.x; z = value.y; } }
        public static bool3 operator ==(int3 a, int3 b) => new bool3(a.x == b.x, a.y == b.y, a.z == b.z);
        public static bool3 operator !=(int3 a, int3 b) => new bool3(a.x != b.x, a.y != b.y, a.z != b.z);
        public static bool3 operator <=(int3 a, int3 b) => new bool3(a.x <= b.x, a.y <= b.y, a.z <= b.z);
        public static bool3 operator >=(int3 a, int3 b) => new bool3(a.x >= b.x, a.y >= b.y, a.z >= b.z);
        public static bool3 operator <(int3 a, int3 b) => new bool3(a.x < b.x, a.y < b.y, a.z < b.z);
        public static bool3 operator >(int3 a, int3 b) => new bool3(a.x > b.x, a.y > b.y, a.z > b.z);
        public override string ToString() => $"int3({x}, {y}, {z})";
    }

    public partial struct int4
    {
        public int x, y, z, w;
        public int4(int x, int y, int z, int w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public int4(int all) : this(all, all, all, all) { }
        public int4(int2 xy, int2 zw) : this(xy.x, xy.y, zw.x, zw.y) { }
        public int4(int3 xyz, int w) : this(xyz.x, xyz.y, xyz.z, w) { }
        public static implicit operator int4(int all) => new int4(all);
        public int this[int i]
        {
            get { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
            set { if (i == 0) x = value; else if (i == 1) y = value; else if (i == 2) z = value; else w = value; }
        }
        public static readonly int4 zero = new int4(0);
        public static int4 operator +(int4 a, int4 b) => new int4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
        public static int4 operator -(int4 a, int4 b) => new int4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
        public static int4 operator *(int4 a, int4 b) => new int4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
        public static int4 operator /(int4 a, int4 b) => new int4(a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w);
        public int2 xy { get { return new int2(x, y); } set { x = value.x; y = value.y; } }
        public int2 zw { get { return new int2(z, w); } set { z = value.x; w = value.y; } }
        public int3 xyz { get { return new int3(x, y, z); } set { x = value.x; y = value.y; z = value.z; } }
        public static bool4 operator ==(int4 a, int4 b) => new bool4(a.x == b.x, a.y == b.y, a.z == b.z, a.w == b.w);
        public static bool4 operator !=(int4 a, int4 b) => new bool4(a.x != b.x, a.y != b.y, a.z != b.z, a.w != b.w);
        public static bool4 operator <=(int4 a, int4 b) => new bool4(a.x <= b.x, a.y <= b.y, a.z <= b.z, a.w <= b.w);
        public static bool4 operator >=(int4 a, int4 b) => new bool4(a.x >= b.x, a.y >= b.y, a.z >= b.z, a.w >= b.w);
        public static bool4 operator <(int4 a, int4 b) => new bool4(a.x < b.x, a.y < b.y, a.z < b.z, a.w < b.w);
        public static bool4 operator >(int4 a, int4 b) => new bool4(a.x > b.x, a.y > b.y, a.z > b.z, a.w > b.w);
        public override string ToString() => $"int4({x}, {y}, {z}, {w})";
    }

    public partial struct bool2
    {
        public bool x, y;
        public bool2(bool x, bool y) { this.x = x; this.y = y; }
        public bool2(bool all) : this(all, all) { }
        public static implicit operator bool2(bool all) => new bool2(all);
        public static bool2 operator &(bool2 a, bool2 b) => new bool2(a.x & b.x, a.y & b.y);
        public static bool2 operator |(bool2 a, bool2 b) => new bool2(a.x | b.x, a.y | b.y);
        public override string ToString() => $"bool2({x}, {y})";
    }

    public partial struct bool3
    {
        public bool x, y, z;
        public bool3(bool x, bool y, bool z) { this.x = x; this.y = y; this.z = z; }
        public bool3(bool all) : this(all, all, all) { }
        public bool3(bool2 xy, bool z) : this(xy.x, xy.y, z) { }
        public static implicit operator bool3(bool all) => new bool3(all);
        public static bool3 operator &(bool3 a, bool3 b) => new bool3(a.x & b.x, a.y & b.y, a.z & b.z);
        public static bool3 operator |(bool3 a, bool3 b) => new bool3(a.x | b.x, a.y | b.y, a.z | b.z);
        public override string ToString() => $"bool3({x}, {y}, {z})";
    }

    public partial struct bool4
    {
        public bool x, y, z, w;
        public bool4(bool x, bool y, bool z, bool w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public bool4(bool all) : this(all, all, all, all) { }
        public bool4(bool2 xy, bool2 zw) : this(xy.x, xy.y, zw.x, zw.y) { }
        public bool4(bool3 xyz, bool w) : this(xyz.x, xyz.y, xyz.z, w) { }
        public static implicit operator bool4(bool all) => new bool4(all);
        public static bool4 operator &(bool4 a, bool4 b) => new bool4(a.x & b.x, a.y & b.y, a.z & b.z, a.w & b.w);
        public static bool4 operator |(bool4 a, bool4 b) => new bool4(a.x | b.x, a.y | b.y, a.z | b.z, a.w | b.w);
        public override string ToString() => $"bool4({x}, {y}, {z}, {w})";
    }

    public partial struct uint2
    {
        public uint x, y;
        public uint2(uint x, uint y) { this.x = x; this.y = y; }
    }

    public partial struct uint3
    {
        public uint x, y, z;
        public uint3(uint x, uint y, uint z) { this.x = x; this.y = y; this.z = z; }
    }

    public partial struct double2
    {
        public double x, y;
        public double2(double x, double y) { this.x = x; this.y = y; }
    }

    public partial struct double3
    {
        public double x, y, z;
        public double3(double x, double y, double z) { this.x = x; this.y = y; this.z = z; }
    }

    public partial struct uint4
    {
        public uint x, y, z, w;
        public uint4(uint x, uint y, uint z, uint w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public uint4(uint all) : this(all, all, all, all) { }
        public static implicit operator uint4(uint all) => new uint4(all);
        public override string ToString() => $"uint4({x}, {y}, {z}, {w})";
    }
}
