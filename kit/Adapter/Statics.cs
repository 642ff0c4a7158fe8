// In the game, a mod's OnLoad and its systems fill its static members. None of them runs here.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Colossal.Logging;

namespace Pathpack
{
    static class Statics
    {
        static IEnumerable<FieldInfo> All() => typeof(Statics).Assembly.GetTypes()
            .Where(type => !type.ContainsGenericParameters)
            .SelectMany(type => type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic));

        /// <summary>The field behind a property is called &lt;Name&gt;k__BackingField.</summary>
        static string NameOf(FieldInfo field) => Regex.Match(field.Name, @"\w+").Value;

        static bool IsNull(FieldInfo field)
        {
            try { return field.GetValue(null) == null; }
            // Its type's initializer throws, which a component that uses the type will report.
            catch (Exception) { return false; }
        }

        public static void SupplyLogs()
        {
            foreach (FieldInfo field in All().Where(each => each.FieldType == typeof(ILog) && !each.IsInitOnly))
                if (IsNull(field)) field.SetValue(null, new ILog());
        }

        /// <summary>The name of a static member that is null, and that the statement at this place looks into.</summary>
        public static string NullAt(StackFrame place)
        {
            if (!File.Exists(place?.GetFileName())) return null;
            string rest = string.Join("\n", File.ReadLines(place.GetFileName()).Skip(place.GetFileLineNumber() - 1));
            string statement = rest.Split(';')[0];
            FieldInfo found = All().FirstOrDefault(field =>
                Regex.IsMatch(statement, $@"\b{NameOf(field)}\s*[.\[]") && IsNull(field));
            return found == null ? null : $"{found.DeclaringType.Name}.{NameOf(found)}";
        }
    }
}
