using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace HandCue.Harness
{
    /// <summary>Prints what the compiled package holds: its constants, its static state and what Unity would serialize.</summary>
    static class Description
    {
        const BindingFlags k_Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public static void Print(string[] arguments) => Json.Print(new
        {
            version = HandCueInfo.Version,
            protocol = HandCueInfo.ProtocolVersion,
            port = HandCueInfo.DefaultPort,
            gestures = Gestures.builtIn,
            gesturesWithKeys = SimulatorControls.gestureKeys.GroupBy(pair => pair.key).Select(pairs => pairs.First().gesture),
            joints = Enumerable.Range(0, HandJoints.Count).Select(i => RecordingCsv.ColumnName((HandJoint)i)),
            coreReferences = typeof(Session).Assembly.GetReferencedAssemblies().Select(name => name.Name),
            coreStatics = typeof(Session).Assembly.GetTypes()
                .Where(type => !type.Name.StartsWith("<"))
                .SelectMany(type => type.GetFields(k_Declared | BindingFlags.Static))
                .Where(field => !field.IsLiteral && !field.IsInitOnly)
                .Select(field => $"{field.DeclaringType}.{field.Name}"),
            classes = typeof(HandCueRig).Assembly.GetExportedTypes().Concat(typeof(MonoBehaviour).Assembly.GetExportedTypes())
                .Where(type => type.IsClass && !type.IsGenericType)
                .ToDictionary(type => type.Name, Describe),
        });

        static object Describe(Type type) => new
        {
            fullName = type.FullName,
            lineage = Lineage(type).Select(ancestor => ancestor.Name),
            fields = Lineage(type).SelectMany(ancestor => ancestor.GetFields(k_Declared | BindingFlags.Instance))
                .Where(field => field.IsDefined(typeof(SerializeField)))
                .ToDictionary(field => field.Name, field => NameOf(field.FieldType)),
            methods = type.GetMethods().Where(method => method.ReturnType == typeof(void))
                .Select(method => $"{method.Name}({string.Join(",", method.GetParameters().Select(each => each.ParameterType.Name))})"),
        };

        static string NameOf(Type type) =>
            type.IsGenericType ? $"{type.Name.Split('`')[0]}<{type.GenericTypeArguments[0].Name}>" : type.IsEnum ? "Enum" : type.Name;

        static IEnumerable<Type> Lineage(Type type)
        {
            for (; type != typeof(object); type = type.BaseType)
                yield return type;
        }
    }
}
