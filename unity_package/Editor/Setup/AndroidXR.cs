using UnityEditor;
using UnityEditor.XR.Management;
using UnityEditor.XR.Management.Metadata;
using UnityEditor.XR.OpenXR.Features;
using UnityEngine.XR.Management;
using UnityEngine.XR.OpenXR.Features;

namespace HandCue.Editor
{
    /// <summary>Reads and changes the project's XR settings for Android.</summary>
    static class AndroidXR
    {
        public const BuildTargetGroup Group = BuildTargetGroup.Android;

        const string k_Loader = "UnityEngine.XR.OpenXR.OpenXRLoader";
        const string k_SettingsPage = "Project/XR Plug-in Management";

        public static bool usesOpenXR => manager != null && XRPackageMetadataStore.IsLoaderAssigned(k_Loader, Group);

        // Null until the page of XR Plug-in Management has been shown once.
        static XRManagerSettings manager
        {
            get
            {
                var settings = XRGeneralSettingsPerBuildTarget.XRGeneralSettingsForBuildTarget(Group);
                return settings != null ? settings.Manager : null;
            }
        }

        /// <summary>An OpenXR feature, or null if its package is missing or its settings have not been created.</summary>
        public static OpenXRFeature Feature(string id) => FeatureHelpers.GetFeatureWithIdForBuildTarget(Group, id);

        public static bool IsEnabled(string id) => Feature(id) is OpenXRFeature feature && feature != null && feature.enabled;

        public static void Enable(string id)
        {
            FeatureHelpers.RefreshFeatures(Group);
            var feature = Feature(id);
            if (feature == null)
            {
                OpenSettings();
                return;
            }
            feature.enabled = true;
            Save(feature);
        }

        public static void UseOpenXR()
        {
            if (manager == null || !XRPackageMetadataStore.AssignLoader(manager, k_Loader, Group))
                OpenSettings();
        }

        public static void Save(UnityEngine.Object settings)
        {
            EditorUtility.SetDirty(settings);
            AssetDatabase.SaveAssetIfDirty(settings);
        }

        public static void OpenValidation() => SettingsService.OpenProjectSettings($"{k_SettingsPage}/Project Validation");

        static void OpenSettings() => SettingsService.OpenProjectSettings(k_SettingsPage);
    }
}
