using System;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace HandCue.Harness
{
    /// <summary>Runs every [Test] in this assembly, and prints each one's name and failure.</summary>
    static class UnitTests
    {
        public static void Run(string[] arguments)
        {
            foreach (var fixture in typeof(UnitTests).Assembly.GetTypes())
            {
                foreach (var test in Marked<TestAttribute>(fixture))
                    Json.Print(new { test = $"{fixture.Name}.{test.Name}", failure = FailureOf(fixture, test) });
            }
        }

        static MethodInfo[] Marked<T>(Type fixture) => fixture.GetMethods().Where(method => method.IsDefined(typeof(T))).ToArray();

        static string FailureOf(Type fixture, MethodInfo test)
        {
            var instance = Activator.CreateInstance(fixture);
            try
            {
                foreach (var step in Marked<SetUpAttribute>(fixture).Append(test).Concat(Marked<TearDownAttribute>(fixture)))
                    step.Invoke(instance, null);
                return null;
            }
            catch (TargetInvocationException exception)
            {
                return exception.InnerException.ToString();
            }
        }
    }
}
