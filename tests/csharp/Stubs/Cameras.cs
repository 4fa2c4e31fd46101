using System;
using Unity.Collections;
using UnityEngine;

namespace UnityEngine
{
    public sealed class WebCamTexture : Texture
    {
        public WebCamTexture(string deviceName, int requestedWidth, int requestedHeight, int requestedFPS) { }
        public static WebCamDevice[] devices { get; }
        public bool isPlaying { get; }
        public bool didUpdateThisFrame { get; }
        public int videoRotationAngle { get; }
        public bool videoVerticallyMirrored { get; }
        public void Play() { }
        public void Stop() { }
    }

    public class RenderTexture : Texture
    {
        public RenderTexture(int width, int height, int depth) { }
        public static RenderTexture active { get; set; }
    }

    public static class ImageConversion
    {
        public static byte[] EncodeArrayToJPG(
            Array array, Experimental.Rendering.GraphicsFormat format, uint width, uint height, uint rowBytes = 0, int quality = 75) => default;
    }

    public sealed class SystemInfo
    {
        public static string deviceModel { get; }
        public static bool supportsAsyncGPUReadback { get; }
    }

    public struct WebCamDevice { public string name { get; } public bool isFrontFacing { get; } }
    public class AsyncOperation { }
    public enum RuntimePlatform { Android = 11 }
    public enum TextureFormat { RGBA32 = 4 }
    public enum UserAuthorization { WebCam = 1 }
}

namespace UnityEngine.Android
{
    public struct Permission
    {
        public const string Camera = "android.permission.CAMERA";
        public static bool HasUserAuthorizedPermission(string permission) => default;
        public static void RequestUserPermissions(string[] permissions) { }
    }
}

namespace UnityEngine.Rendering
{
    public static class AsyncGPUReadback
    {
        public static AsyncGPUReadbackRequest Request(
            Texture src, int mipIndex, TextureFormat dstFormat, Action<AsyncGPUReadbackRequest> callback = null) => default;
    }

    public struct AsyncGPUReadbackRequest
    {
        public bool hasError { get; }
        public NativeArray<T> GetData<T>(int layer = 0) where T : struct => default;
    }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { R8G8B8A8_UNorm = 8 }
}

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct { public void CopyTo(T[] array) { } }
}

namespace Meta.XR
{
    public class PassthroughCameraAccess : MonoBehaviour
    {
        public Vector2Int RequestedResolution;
        public bool IsPlaying { get; }
        public DateTime Timestamp { get; }
        public Vector2Int CurrentResolution { get; }
        public CameraIntrinsics Intrinsics { get; }
        public Texture GetTexture() => default;
        public Pose GetCameraPose() => default;

        public struct CameraIntrinsics
        {
            public Vector2 FocalLength, PrincipalPoint;
            public Vector2Int SensorResolution;
        }
    }
}
