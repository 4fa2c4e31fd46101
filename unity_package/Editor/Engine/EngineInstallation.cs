using System.IO;

namespace HandCue.Editor
{
    /// <summary>Finds the engine, and knows how to install it into a folder of its own without touching the user's PATH.</summary>
    sealed class EngineInstallation
    {
        public const string UvInstaller = "https://astral.sh/uv/install";

        // uv downloads a Python if the computer has none in this range. ONNX Runtime lags behind the newest.
        const string k_Python = ">=3.11,<3.14";

        readonly string m_Folder;

        public EngineInstallation(string folder) => m_Folder = Path.GetFullPath(folder);

        string bin => Path.Combine(m_Folder, "bin");

        /// <summary>The command that was installed here, or else one in the clone's virtual environment or on the PATH, or null.</summary>
        public string FindEngine(string clone) =>
            Programs.Find("handcue", bin, clone == null ? null : Path.Combine(clone, ".venv", Programs.isWindows ? "Scripts" : "bin"));

        public string FindUv() => Programs.Find("uv", bin);

        /// <summary>Downloads uv with its makers' own script.</summary>
        public Invocation InstallUv()
        {
            var invocation = Programs.isWindows
                ? new Invocation("powershell", "-NoProfile", "-ExecutionPolicy", "Bypass", "-Command", $"irm {UvInstaller}.ps1 | iex")
                : new Invocation("/bin/sh", "-c", $"script=$(curl -LsSf {UvInstaller}.sh) && printf %s \"$script\" | sh");
            invocation.environment["UV_UNMANAGED_INSTALL"] = bin;
            return invocation;
        }

        /// <param name="uv">The path of uv.</param>
        /// <param name="source">A result of <see cref="EngineSource"/>.</param>
        public Invocation InstallEngine(string uv, string source)
        {
            var invocation = new Invocation(uv, "tool", "install", "--force", "--reinstall-package", "handcue", "--python", k_Python, source);
            invocation.environment["UV_TOOL_DIR"] = Path.Combine(m_Folder, "tools");
            invocation.environment["UV_TOOL_BIN_DIR"] = bin;
            return invocation;
        }
    }
}
