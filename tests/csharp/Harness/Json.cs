using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using System.Numerics;

namespace HandCue.Harness
{
    /// <summary>Prints values as JSON Lines. Any other object becomes its public fields and properties.</summary>
    static class Json
    {
        public static void Print(object value) => Console.WriteLine(Format(value));

        static string Format(object value) => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            Enum => Format(value.ToString().ToLowerInvariant()),
            string text => '"' + string.Concat(text.Select(c => c < ' ' || c > '~' || c is '"' or '\\' ? $"\\u{(int)c:x4}" : $"{c}")) + '"',
            float or double => Convert.ToDouble(value).ToString("G17", CultureInfo.InvariantCulture),
            int or long => value.ToString(),
            Vector3 vector => Format(new[] { vector.X, vector.Y, vector.Z }),
            IDictionary map => $"{{{string.Join(",", map.Keys.Cast<object>().Select(key => $"{Format(key)}:{Format(map[key])}"))}}}",
            IEnumerable items => $"[{string.Join(",", items.Cast<object>().Select(Format))}]",
            _ => Format(value.GetType().GetFields().Select(field => (field.Name, Value: field.GetValue(value)))
                .Concat(value.GetType().GetProperties().Select(property => (property.Name, Value: property.GetValue(value))))
                .ToDictionary(member => member.Name, member => member.Value)),
        };
    }
}
