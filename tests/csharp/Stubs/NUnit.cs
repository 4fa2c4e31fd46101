using System;
using System.Collections;
using System.Linq;

// Unlike the other stubs these work, so that the tests that ship for Unity's test runner also run without Unity or NuGet.
namespace NUnit.Framework
{
    public delegate void TestDelegate();

    public class TestAttribute : Attribute { }
    public class SetUpAttribute : Attribute { }
    public class TearDownAttribute : Attribute { }
    public class AssertionException : Exception { public AssertionException(string message) : base(message) { } }

    public class Assert
    {
        public static void IsTrue(bool condition, string message, params object[] args)
        {
            if (!condition)
                throw new AssertionException(message);
        }

        public static void IsTrue(bool condition) => IsTrue(condition, "Expected true");

        public static void IsFalse(bool condition) => IsTrue(!condition, "Expected false");

        public static void AreEqual(object expected, object actual) => IsTrue(Equals(expected, actual), $"Expected {expected}, got {actual}");

        public static void AreEqual(double expected, double actual, double delta) =>
            IsTrue(Math.Abs(expected - actual) <= delta, $"Expected {expected} within {delta}, got {actual}");

        public static void AreSame(object expected, object actual) => IsTrue(ReferenceEquals(expected, actual), "Expected the same object");

        public static TActual Throws<TActual>(TestDelegate code) where TActual : Exception
        {
            try
            {
                code();
            }
            catch (TActual exception) when (exception.GetType() == typeof(TActual))
            {
                return exception;
            }
            throw new AssertionException($"Expected {typeof(TActual).Name}");
        }
    }

    public class CollectionAssert
    {
        public static void AreEqual(IEnumerable expected, IEnumerable actual)
        {
            object[] wanted = expected.Cast<object>().ToArray(), got = actual.Cast<object>().ToArray();
            Assert.IsTrue(wanted.SequenceEqual(got), $"Expected [{string.Join(", ", wanted)}], got [{string.Join(", ", got)}]");
        }
    }

    public class StringAssert
    {
        public static void Contains(string expected, string actual) => Assert.IsTrue(actual.Contains(expected), $"Expected '{expected}' in '{actual}'");
    }
}
