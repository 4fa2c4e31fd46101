using UnityEditor;
using UnityEngine;

namespace HandCue.Editor
{
    /// <summary>GameObject > HandCue: adds the package's prefabs to the open scene.</summary>
    static class CreateMenu
    {
        [MenuItem("GameObject/HandCue/Rig", false, 10)]
        public static void AddRig() => Add("HandCue");

        [MenuItem("GameObject/HandCue/XR Origin (Passthrough)", false, 11)]
        static void AddOrigin() => Add("XR Origin (Passthrough)");

        static void Add(string prefabName)
        {
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>($"Packages/{HandCueInfo.PackageName}/Prefabs/{prefabName}.prefab");
            var added = PrefabUtility.InstantiatePrefab(prefab);
            Undo.RegisterCreatedObjectUndo(added, $"Add {prefabName}");
            Selection.activeObject = added;
        }
    }
}
