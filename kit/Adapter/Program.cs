// Answers the `record` request of spec/adapter-protocol.md for every ISerializable that is compiled with it.

using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;
using Colossal.Serialization.Entities;
using Game.Serialization;
using Unity.Entities;

namespace Pathpack
{
    /// <summary>Thrown in place of a method that needs more of the game than the kit has.</summary>
    public sealed class NotBuilt : Exception
    {
        /// <summary>Kept here because the component may catch the exception and go on.</summary>
        internal static string reached;
        public NotBuilt(string reason) : base(reason) { reached = reached ?? reason; }

        /// <summary>Why the first statement of a system's set-up that was passed over could not run.</summary>
        internal static string passedOver;
        public static void PassOver(string reason) { passedOver = passedOver ?? reason; }
    }

    /// <summary>Why a type did not compile.</summary>
    [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
    public sealed class LeftOut : Attribute
    {
        internal readonly string type, reason;
        public LeftOut(string type, string reason) { this.type = type; this.reason = reason; }
    }

    static class Program
    {
        static readonly Context Saving = new Context
        {
            purpose = Purpose.SaveGame,
            version = Game.Version.current,
            format = new ContextFormat(Enum.GetNames(typeof(Game.FormatTags))),
        };

        static string Record(string version, string tags, string name, string hex)
        {
            Type type = typeof(Program).Assembly.GetType(name);
            if (!typeof(ISerializable).IsAssignableFrom(type))
            {
                LeftOut loss = typeof(Program).Assembly.GetCustomAttributes<LeftOut>().FirstOrDefault(each => each.type == name.Split('.', '+').Last());
                return "skip " + (loss?.reason ?? "no such ISerializable was built");
            }
            var data = new byte[hex.Length / 2];
            for (int i = 0; i < data.Length; i++) data[i] = Convert.ToByte(hex.Substring(2 * i, 2), 16);
            var reader = new Reader(data, new Context
            {
                purpose = Purpose.LoadGame,
                version = new Colossal.Version(long.Parse(version)),
                format = new ContextFormat(tags.Split(',')),
            });
            // The game reads a struct into zeroed memory: its constructor does not run.
            var value = (ISerializable)(type.IsValueType
                ? System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type)
                : Activator.CreateInstance(type, true));
            if (value is ComponentSystemBase) SetUp((ComponentSystemBase)value, reader.context);
            value.Deserialize(reader);
            (value as IPreSerialize)?.PreSerialize(Saving);
            var writer = new Writer(Saving);
            value.Serialize(writer);
            return $"ok {reader.position} {BitConverter.ToString(writer.ToArray()).Replace("-", "")}";
        }

        /// <summary>The game has made the system, and given it its defaults for the main menu, before any save is loaded.</summary>
        static void SetUp(ComponentSystemBase system, Context loading)
        {
            var steps = new Action[]
            {
                system.Create,
                () => (system as IDefaultSerializable)?.SetDefaults(new Context { purpose = Purpose.Cleanup, version = Saving.version, format = Saving.format }),
                () => (system as IPreDeserialize)?.PreDeserialize(loading),
            };
            foreach (Action step in steps)
            {
                try { step(); }
                catch (Exception error) { NotBuilt.PassOver(PlaceOf(FrameOf(error)) + error.GetBaseException().Message); }
            }
            NotBuilt.reached = null;
        }

        static string Answer(string[] words)
        {
            if (words[0] != "record") return "skip";
            NotBuilt.reached = NotBuilt.passedOver = null;
            string reply;
            try { reply = Record(words[1], words[2], words[3], words.Length > 4 ? words[4] : ""); }
            catch (Exception error) { reply = ReplyTo(error.GetBaseException()); }
            return NotBuilt.reached == null ? reply : "skip " + NotBuilt.reached;
        }

        static string ReplyTo(Exception error)
        {
            // A static initializer runs once, and its exception is thrown again from then on.
            if (error is NotBuilt) return "skip " + error.Message;
            StackFrame place = FrameOf(error);
            string where = PlaceOf(place);
            if (error is NullReferenceException)
            {
                string unset = Statics.NullAt(place);
                if (unset != null) return $"skip {where}{unset} is null without the running game";
                if (NotBuilt.passedOver != null) return $"skip {where}something is null, and the system was not set up in full: {NotBuilt.passedOver}";
            }
            return $"error {where}{(error is EndOfStreamException ? "" : error.GetType().Name + ": ")}{error.Message}";
        }

        /// <summary>The innermost of the mod's own. Mono also has lines for its class library, and the kit has its own.</summary>
        static StackFrame FrameOf(Exception error) => new StackTrace(error, true).GetFrames()?.FirstOrDefault(frame =>
            frame.GetFileLineNumber() > 0 && frame.GetMethod()?.DeclaringType?.Assembly == typeof(Program).Assembly
            && !Regex.IsMatch(frame.GetMethod().DeclaringType.FullName ?? "", @"^(Pathpack|Unity|UnityEngine|Colossal)\."));

        static string PlaceOf(StackFrame frame) =>
            frame == null ? "" : $"{Path.GetFileName(frame.GetFileName())}:{frame.GetFileLineNumber()}: ";

        static void Main()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            // Console's own reader and writers use the console's code page on Windows.
            var utf8 = new UTF8Encoding(false);
            var requests = new StreamReader(Console.OpenStandardInput(), utf8);
            var replies = new StreamWriter(Console.OpenStandardOutput(), utf8) { AutoFlush = true };
            Console.SetError(new StreamWriter(Console.OpenStandardError(), utf8) { AutoFlush = true });
            // What a component prints must not be taken for a reply.
            Console.SetOut(Console.Error);
            Statics.SupplyLogs();
            for (string line; (line = requests.ReadLine()) != null;)
                replies.WriteLine(Regex.Replace(Answer(line.Split(' ')), @"[\r\n\p{Cs}]+", " "));
        }
    }
}
