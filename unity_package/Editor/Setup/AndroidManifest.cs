using System.Linq;
using System.Xml.Linq;

namespace HandCue.Editor
{
    /// <summary>Edits the manifest of a generated Android project.</summary>
    static class AndroidManifest
    {
        /// <summary>Declares each permission that it does not yet declare.</summary>
        public static void AddPermissions(string path, params string[] permissions)
        {
            var manifest = XDocument.Load(path);
            var name = XName.Get("name", "http://schemas.android.com/apk/res/android");
            var declared = manifest.Root.Elements("uses-permission").Select(element => (string)element.Attribute(name));
            foreach (var permission in permissions.Except(declared).ToList())
                manifest.Root.AddFirst(new XElement("uses-permission", new XAttribute(name, permission)));
            manifest.Save(path);
        }
    }
}
