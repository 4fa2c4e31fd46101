using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object
    {
        public string name { get; set; }
        public static void Destroy(Object obj) { }
        public static void DestroyImmediate(Object obj) { }
        public static T Instantiate<T>(T original) where T : Object => default;
        public static T FindAnyObjectByType<T>() where T : Object => default;
        public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object => default;
        // Since Unity 6000.4.
        public static T[] FindObjectsByType<T>() where T : Object => default;
    }

    public sealed class GameObject : Object
    {
        public GameObject(string name) { }
        public int layer { get; set; }
        public bool activeInHierarchy { get; }
        public Transform transform { get; }
        public static GameObject CreatePrimitive(PrimitiveType type) => default;
        public void SetActive(bool value) { }
        public T AddComponent<T>() where T : Component => default;
        public T GetComponent<T>() => default;
    }

    public class Component : Object
    {
        public GameObject gameObject { get; }
        public Transform transform { get; }
        public T GetComponent<T>() => default;
        public bool TryGetComponent<T>(out T component) => throw null;
        public T GetComponentInParent<T>(bool includeInactive) => default;
        public T[] GetComponentsInChildren<T>(bool includeInactive) => default;
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; }
        public bool isActiveAndEnabled { get; }
    }

    public class MonoBehaviour : Behaviour { public bool useGUILayout { get; set; } }
    public class ScriptableObject : Object { }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 localScale { get; set; }
        public Vector3 lossyScale { get; }
        public Vector3 forward { get; set; }
        public Vector3 up { get; set; }
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
        public void SetParent(Transform parent, bool worldPositionStays) { }
        public void Rotate(Vector3 axis, float angle, Space relativeTo) { }
        public Vector3 TransformPoint(Vector3 position) => default;
        public Vector3 InverseTransformPoint(Vector3 position) => default;
    }

    public class TextAsset : Object
    {
        public string text { get; }
        public byte[] bytes { get; }
    }

    public class Application
    {
        public static bool isEditor { get; }
        public static bool isBatchMode { get; }
        public static string persistentDataPath { get; }
        public static RuntimePlatform platform { get; }
        public static void OpenURL(string url) { }
        public static bool HasUserAuthorization(UserAuthorization mode) => default;
        public static AsyncOperation RequestUserAuthorization(UserAuthorization mode) => default;
    }

    public class Debug
    {
        public static void Log(object message) { }
        public static void LogWarning(object message, Object context) { }
        public static void LogError(object message, Object context) { }
    }

    public class Time
    {
        public static float time { get; }
        public static double timeAsDouble { get; }
        public static float deltaTime { get; }
        public static float unscaledDeltaTime { get; }
        public static double unscaledTimeAsDouble { get; }
    }

    public sealed class Resources { public static T[] LoadAll<T>(string path) where T : Object => default; }
    public interface ISubsystem { bool running { get; } }
    public static class SubsystemManager { public static void GetSubsystems<T>(List<T> subsystems) where T : ISubsystem { } }

    public enum FindObjectsSortMode { None = 0 }
    public enum PrimitiveType { Cube = 3 }
    public enum Space { World = 0 }

    public abstract class PropertyAttribute : Attribute { }
    public sealed class SerializeField : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class TooltipAttribute : PropertyAttribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : PropertyAttribute { public MinAttribute(float min) { } }
    public sealed class RangeAttribute : PropertyAttribute { public RangeAttribute(float min, float max) { } }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
        public RequireComponent(Type requiredComponent, Type requiredComponent2) { }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent
    {
        public void AddListener(UnityAction call) { }
        public void Invoke() { }
    }

    public class UnityEvent<T0>
    {
        public void AddListener(UnityAction<T0> call) { }
        public void Invoke(T0 arg0) { }
    }
}

namespace UnityEngine.TestTools
{
    public class UnityTestAttribute : Attribute { }
}
