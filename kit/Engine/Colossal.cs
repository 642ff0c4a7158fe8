using System;
using Unity.Mathematics;

namespace Colossal
{
    public struct Version : IComparable<Version>
    {
        readonly long packed;
        public Version(long packed) { this.packed = packed; }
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

    public struct Hash128
    {
        public uint4 value;
    }
}

namespace Colossal.Logging
{
    /// <summary>Logs go to standard error, whose end is shown with a failure.</summary>
    public class ILog
    {
        public ILog SetShowsErrorsInUI(bool shows) => this;
        public void Trace(object message) => Info(message);
        public void Debug(object message) => Info(message);
        public void Info(object message) => Console.Error.WriteLine(message);
        public void Warn(object message) => Info(message);
        public void Error(object message) => Info(message);
        public void Error(Exception error, object message) => Info($"{message}: {error.Message}");
    }

    public static class LogManager
    {
        public static ILog GetLogger(string name) => new ILog();
    }
}
