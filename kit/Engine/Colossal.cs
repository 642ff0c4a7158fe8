using System;
using System.Linq;
using Unity.Mathematics;

namespace Colossal
{
    public struct Version : IComparable<Version>
    {
        readonly long packed;
        public Version(long packed) { this.packed = packed; }
        public Version(byte format, long packed, int extra) : this(packed) { }
        public static bool operator ==(Version a, Version b) => a.packed == b.packed;
        public static bool operator !=(Version a, Version b) => a.packed != b.packed;
        public static bool operator <(Version a, Version b) => a.packed < b.packed;
        public static bool operator <=(Version a, Version b) => a.packed <= b.packed;
        public static bool operator >(Version a, Version b) => a.packed > b.packed;
        public static bool operator >=(Version a, Version b) => a.packed >= b.packed;
        public int CompareTo(Version other) => packed.CompareTo(other.packed);
        public override bool Equals(object other) => other is Version && this == (Version)other;
        public override int GetHashCode() => packed.GetHashCode();
    }

    /// <summary>Its text need not be the game's: what matters is that it parses back.</summary>
    public struct Hash128 : IEquatable<Hash128>, IComparable<Hash128>
    {
        public uint4 value;
        public Hash128(uint4 value) { this.value = value; }
        public Hash128(uint x, uint y, uint z, uint w) : this(new uint4(x, y, z, w)) { }
        public Hash128(string text, bool guidFormatted = true) { TryParse(text, out this); }
        public bool isValid => this != default(Hash128);
        public static Hash128 Parse(string text) => Guid.Parse(text);
        public static bool TryParse(string text, out Hash128 hash)
        {
            Guid guid;
            bool parsed = Guid.TryParse(text, out guid);
            hash = guid;
            return parsed;
        }
        public static implicit operator Hash128(Guid guid)
        {
            Func<int, uint> part = at => BitConverter.ToUInt32(guid.ToByteArray(), at);
            return new Hash128(part(0), part(4), part(8), part(12));
        }
        public byte[] ToByteArray() => new[] { value.x, value.y, value.z, value.w }.SelectMany(BitConverter.GetBytes).ToArray();
        public static bool operator ==(Hash128 a, Hash128 b) => a.Equals(b);
        public static bool operator !=(Hash128 a, Hash128 b) => !a.Equals(b);
        public bool Equals(Hash128 other) => value.Equals(other.value);
        public override bool Equals(object other) => other is Hash128 && Equals((Hash128)other);
        public override int GetHashCode() => value.GetHashCode();
        public int CompareTo(Hash128 other) => string.CompareOrdinal(ToString(), other.ToString());
        public override string ToString() => new Guid(ToByteArray()).ToString("N");
    }
}

namespace Colossal.Logging
{
    /// <summary>Logs go to standard error, whose end is shown with a failure.</summary>
    public class ILog
    {
        public bool isDebugEnabled => true;
        public bool isTraceEnabled => true;
        public bool isVerboseEnabled => true;
        public bool isInfoEnabled => true;
        public ILog SetShowsErrorsInUI(bool shows) => this;
        public void Info(object message) => Console.Error.WriteLine(message);
        public void Verbose(object message) => Info(message);
        public void Trace(object message) => Info(message);
        public void Debug(object message) => Info(message);
        public void Warn(object message) => Info(message);
        public void Error(object message) => Info(message);
        public void Critical(object message) => Info(message);
        public void Fatal(object message) => Info(message);
        public void Critical(Exception error, object message) => Error(error, message);
        public void Warn(Exception error, object message) => Error(error, message);
        public void Error(Exception error, object message) => Info($"{message}: {error.Message}");
        public void InfoFormat(string format, params object[] values) => Info(string.Format(format, values));
        public void DebugFormat(string format, params object[] values) => InfoFormat(format, values);
        public void WarnFormat(string format, params object[] values) => InfoFormat(format, values);
        public void ErrorFormat(string format, params object[] values) => InfoFormat(format, values);
    }

    public static class LogManager
    {
        public static ILog GetLogger(string name) => new ILog();
    }
}
