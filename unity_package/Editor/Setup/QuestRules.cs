using System;
using System.Collections.Generic;
using System.Linq;
using Unity.XR.CoreUtils.Editor;
using UnityEditor;
using UnityEditor.PackageManager;
using UnityEngine.XR.OpenXR.Features.MetaQuestSupport;
using PackageInfo = UnityEditor.PackageManager.PackageInfo;

namespace HandCue.Editor
{
    /// <summary>What a project needs to run on a Quest. The rules appear in HandCue's window and in Project Validation.</summary>
    static class QuestRules
    {
        const string k_HandTracking = "com.unity.openxr.feature.input.handtracking";
        const string k_MetaAim = "com.unity.openxr.feature.input.metahandtrackingaim";
        const string k_MetaPackage = "com.unity.xr.meta-openxr";
        const string k_MetaSession = "com.unity.openxr.feature.arfoundation-meta-session";
        const string k_MetaCamera = "com.unity.openxr.feature.arfoundation-meta-camera";
        const string k_CompositionLayers = "com.unity.openxr.feature.compositionlayers";

        static bool hasAndroid => BuildPipeline.IsBuildTargetSupported(AndroidXR.Group, BuildTarget.Android);

        static bool hasMetaPackage => PackageInfo.FindForPackageName(k_MetaPackage) != null;

        static MetaQuestFeature quest => AndroidXR.Feature(MetaQuestFeature.featureId) as MetaQuestFeature;

        public static IEnumerable<BuildValidationRule> All()
        {
            yield return Rule("Building for a Quest needs Android Build Support. Add it to this Editor in Unity Hub.",
                () => hasAndroid, null, () => true);
            yield return Rule("Enable OpenXR on the Android tab of XR Plug-in Management.",
                () => AndroidXR.usesOpenXR, AndroidXR.UseOpenXR);
            yield return Features("A Quest needs the OpenXR feature Meta Quest Support.", MetaQuestFeature.featureId);
            yield return Features("Hands need the OpenXR feature Hand Tracking Subsystem.", k_HandTracking);
            yield return Features("Enable the OpenXR feature Meta Hand Tracking Aim, so that no gesture fires during the system gesture.",
                k_MetaAim);
            yield return Rule("Reaching the engine needs the internet permission, even over USB.",
                () => PlayerSettings.Android.forceInternetPermission, () => PlayerSettings.Android.forceInternetPermission = true);
            yield return Rule("Meta Quest Support is set to remove the internet permission, which reaching the engine needs.",
                () => quest == null || !quest.ForceRemoveInternetPermission, KeepInternetPermission);

            var package = Rule("Passthrough needs the package Unity OpenXR: Meta.", () => hasMetaPackage, () => Client.Add(k_MetaPackage));
            // Installing a package reloads scripts, which would cut Fix All short.
            package.FixItAutomatic = false;
            yield return package;

            var passthrough = Features(
                "Passthrough needs the OpenXR features Meta Quest: Session, Meta Quest: Camera (Passthrough) and Composition Layers Support.",
                k_MetaSession, k_MetaCamera, k_CompositionLayers);
            passthrough.IsRuleEnabled = () => hasAndroid && hasMetaPackage;
            yield return passthrough;
        }

        [InitializeOnLoadMethod]
        static void Register() => BuildValidator.AddRules(AndroidXR.Group, All());

        static void KeepInternetPermission()
        {
            quest.ForceRemoveInternetPermission = false;
            AndroidXR.Save(quest);
        }

        static BuildValidationRule Features(string message, params string[] ids) =>
            Rule(message, () => ids.All(AndroidXR.IsEnabled), () => Array.ForEach(ids, AndroidXR.Enable));

        // No rule is an error, which would stop a build for another Android headset or an app without passthrough.
        static BuildValidationRule Rule(string message, Func<bool> holds, Action fix, Func<bool> applies = null) => new BuildValidationRule
        {
            Category = "HandCue",
            Message = message,
            CheckPredicate = holds,
            FixIt = fix,
            IsRuleEnabled = applies ?? (() => hasAndroid),
        };
    }
}
