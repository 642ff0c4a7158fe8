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
        public bool isDebugEnabled => true;
        public ILog SetShowsErrorsInUI(bool shows) => this;
        public void Info(object message) => Console.Error.WriteLine(message);
        public void Verbose(object message) => Info(message);
        public void Trace(object message) => Info(message);
        public void Debug(object message) => Info(message);
        public void Warn(object message) => Info(message);
        public void Error(object message) => Info(message);
        public void Critical(object message) => Info(message);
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
