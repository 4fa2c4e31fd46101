using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Text;

namespace HandCue.Editor
{
    /// <summary>A program that the Editor runs in the background. Disposing of it stops the program.</summary>
    sealed class ChildProcess : IDisposable
    {
        const int k_ExitMilliseconds = 1000;

        readonly Process m_Process;

        ChildProcess(Process process) => m_Process = process;

        /// <summary>Null while it runs.</summary>
        public int? exitCode => m_Process.HasExited ? m_Process.ExitCode : (int?)null;

        /// <summary>Starts a program, and adds all that it prints to a log.</summary>
        /// <exception cref="IOException">It could not be started.</exception>
        public static ChildProcess Start(Invocation invocation, LineLog log)
        {
            var process = new Process();
            var info = process.StartInfo;
            info.FileName = invocation.program;
            info.UseShellExecute = false;
            info.CreateNoWindow = info.RedirectStandardOutput = info.RedirectStandardError = true;
            info.StandardOutputEncoding = info.StandardErrorEncoding = Encoding.UTF8;
            info.Arguments = invocation.quotedArguments;
            foreach (var variable in invocation.environment)
                info.EnvironmentVariables[variable.Key] = variable.Value;

            process.OutputDataReceived += (_, line) => log.Add(line.Data);
            process.ErrorDataReceived += (_, line) => log.Add(line.Data);
            try
            {
                process.Start();
            }
            catch (Win32Exception exception)
            {
                process.Dispose();
                throw new IOException($"{invocation.program} could not be started: {exception.Message}", exception);
            }
            process.BeginOutputReadLine();
            process.BeginErrorReadLine();
            return new ChildProcess(process);
        }

        public void Dispose()
        {
            try
            {
                m_Process.Kill();
                m_Process.WaitForExit(k_ExitMilliseconds);
            }
            catch (Exception exception) when (exception is InvalidOperationException or Win32Exception)
            {
                // It had already exited, or was doing so.
            }
            m_Process.Dispose();
        }
    }
}
