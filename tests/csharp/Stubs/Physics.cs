namespace UnityEngine
{
    public class Collider : Component
    {
        public bool enabled { get; set; }
        public Bounds bounds { get; }
        public Vector3 ClosestPoint(Vector3 position) => default;
    }

    public class BoxCollider : Collider { }
    public class SphereCollider : Collider { }
    public class CapsuleCollider : Collider { }
    public class MeshCollider : Collider { public bool convex { get; set; } }

    public class Rigidbody : Component
    {
        public bool isKinematic { get; set; }
        public RigidbodyInterpolation interpolation { get; set; }
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 linearVelocity { get; set; }
        public Vector3 angularVelocity { get; set; }
    }

    public enum RigidbodyInterpolation { None = 0 }
    public struct RaycastHit { public float distance { get; set; } public Collider collider { get; } }
    public class Physics { public static bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance) => throw null; }
}
