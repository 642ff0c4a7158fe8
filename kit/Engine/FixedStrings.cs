// Unity's fixed strings. They do not enforce their capacity, since a mod never saved a longer text.

namespace Unity.Collections
{
    public struct FixedString32Bytes
    {
        string text;
        public FixedString32Bytes(string text) { this.text = text == "" ? null : text; }
        public int Length => System.Text.Encoding.UTF8.GetByteCount(Value);
        public bool IsEmpty => text == null;
        public string Value => text ?? "";
        public static implicit operator FixedString32Bytes(string text) => new FixedString32Bytes(text);
        public static implicit operator FixedString64Bytes(FixedString32Bytes text) => text.Value;
        public static implicit operator FixedString128Bytes(FixedString32Bytes text) => text.Value;
        public static implicit operator FixedString512Bytes(FixedString32Bytes text) => text.Value;
        public static implicit operator FixedString4096Bytes(FixedString32Bytes text) => text.Value;
        public static bool operator ==(FixedString32Bytes a, FixedString32Bytes b) => a.text == b.text;
        public static bool operator !=(FixedString32Bytes a, FixedString32Bytes b) => a.text != b.text;
        public override string ToString() => Value;
    }

    public struct FixedString64Bytes
    {
        string text;
        public FixedString64Bytes(string text) { this.text = text == "" ? null : text; }
        public int Length => System.Text.Encoding.UTF8.GetByteCount(Value);
        public bool IsEmpty => text == null;
        public string Value => text ?? "";
        public static implicit operator FixedString64Bytes(string text) => new FixedString64Bytes(text);
        public static implicit operator FixedString128Bytes(FixedString64Bytes text) => text.Value;
        public static implicit operator FixedString512Bytes(FixedString64Bytes text) => text.Value;
        public static implicit operator FixedString4096Bytes(FixedString64Bytes text) => text.Value;
        public static bool operator ==(FixedString64Bytes a, FixedString64Bytes b) => a.text == b.text;
        public static bool operator !=(FixedString64Bytes a, FixedString64Bytes b) => a.text != b.text;
        public override string ToString() => Value;
    }

    public struct FixedString128Bytes
    {
        string text;
        public FixedString128Bytes(string text) { this.text = text == "" ? null : text; }
        public int Length => System.Text.Encoding.UTF8.GetByteCount(Value);
        public bool IsEmpty => text == null;
        public string Value => text ?? "";
        public static implicit operator FixedString128Bytes(string text) => new FixedString128Bytes(text);
        public static implicit operator FixedString512Bytes(FixedString128Bytes text) => text.Value;
        public static implicit operator FixedString4096Bytes(FixedString128Bytes text) => text.Value;
        public static bool operator ==(FixedString128Bytes a, FixedString128Bytes b) => a.text == b.text;
        public static bool operator !=(FixedString128Bytes a, FixedString128Bytes b) => a.text != b.text;
        public override string ToString() => Value;
    }

    public struct FixedString512Bytes
    {
        string text;
        public FixedString512Bytes(string text) { this.text = text == "" ? null : text; }
        public int Length => System.Text.Encoding.UTF8.GetByteCount(Value);
        public bool IsEmpty => text == null;
        public string Value => text ?? "";
        public static implicit operator FixedString512Bytes(string text) => new FixedString512Bytes(text);
        public static implicit operator FixedString4096Bytes(FixedString512Bytes text) => text.Value;
        public static bool operator ==(FixedString512Bytes a, FixedString512Bytes b) => a.text == b.text;
        public static bool operator !=(FixedString512Bytes a, FixedString512Bytes b) => a.text != b.text;
        public override string ToString() => Value;
    }

    public struct FixedString4096Bytes
    {
        string text;
        public FixedString4096Bytes(string text) { this.text = text == "" ? null : text; }
        public int Length => System.Text.Encoding.UTF8.GetByteCount(Value);
        public bool IsEmpty => text == null;
        public string Value => text ?? "";
        public static implicit operator FixedString4096Bytes(string text) => new FixedString4096Bytes(text);
        public static bool operator ==(FixedString4096Bytes a, FixedString4096Bytes b) => a.text == b.text;
        public static bool operator !=(FixedString4096Bytes a, FixedString4096Bytes b) => a.text != b.text;
        public override string ToString() => Value;
    }
}
