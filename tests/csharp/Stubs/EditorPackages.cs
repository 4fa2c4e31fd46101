using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine.XR.Management;

namespace UnityEditor.PackageManager
{
    public sealed class PackageInfo
    {
        public string packageId { get; }
        public string resolvedPath { get; }
        public PackageSource source { get; }
        public GitInfo git { get; }
        public static PackageInfo FindForPackageName(string name) => default;
    }

    public static class Client { public static Requests.AddRequest Add(string identifier) => default; }
    public class GitInfo { public string hash { get; } }
    public enum PackageSource { Git = 5 }
}

namespace UnityEditor.PackageManager.Requests
{
    public sealed class AddRequest { }
}

namespace UnityEditor.PackageManager.UI
{
    public struct Sample
    {
        public enum ImportOptions { None = 0 }
        public bool isImported { get; }
        public static IEnumerable<Sample> FindByPackage(string packageName, string packageVersion) => default;
        public bool Import(ImportOptions options = ImportOptions.None) => default;
    }
}

namespace Unity.XR.CoreUtils.Editor
{
    public class BuildValidationRule
    {
        public string Category { get; set; }
        public string Message { get; set; }
        public Func<bool> IsRuleEnabled { get; set; }
        public Func<bool> CheckPredicate { get; set; }
        public Action FixIt { get; set; }
        public bool FixItAutomatic { get; set; }
    }

    public static class BuildValidator { public static void AddRules(BuildTargetGroup group, IEnumerable<BuildValidationRule> rules) { } }
}

namespace UnityEditor.XR.Management
{
    public class XRGeneralSettingsPerBuildTarget : UnityEngine.ScriptableObject
    {
        public static XRGeneralSettings XRGeneralSettingsForBuildTarget(BuildTargetGroup targetGroup) => default;
    }
}

namespace UnityEditor.XR.Management.Metadata
{
    public class XRPackageMetadataStore
    {
        public static bool IsLoaderAssigned(string loaderTypeName, BuildTargetGroup buildTargetGroup) => default;
        public static bool AssignLoader(XRManagerSettings settings, string loaderTypeName, BuildTargetGroup buildTargetGroup) => default;
    }
}

namespace UnityEditor.XR.OpenXR.Features
{
    public static class FeatureHelpers
    {
        public static void RefreshFeatures(BuildTargetGroup group) { }
        public static UnityEngine.XR.OpenXR.Features.OpenXRFeature GetFeatureWithIdForBuildTarget(BuildTargetGroup buildTargetGroup, string featureId) => default;
    }
}
