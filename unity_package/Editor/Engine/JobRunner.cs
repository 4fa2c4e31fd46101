using System;
using System.IO;

namespace HandCue.Editor
{
    /// <summary>Runs one program at a time without blocking, and logs how it ended.</summary>
    sealed class JobRunner : IDisposable
    {
        readonly LineLog m_Log;
        ChildProcess m_Process;
        Action m_Succeeded;

        public JobRunner(LineLog log) => m_Log = log;

        /// <summary>What is running, such as "Installing the engine", or null.</summary>
        public string activity { get; private set; }

        /// <summary>Why the latest program failed, or null.</summary>
        public string failure { get; private set; }

        /// <summary>Stops any earlier program and starts another.</summary>
        /// <param name="newActivity">What it does, for the user.</param>
        /// <param name="invocation">The program.</param>
        /// <param name="succeeded">Called from <see cref="Update"/> if it exits with 0.</param>
        public void Start(string newActivity, Invocation invocation, Action succeeded = null)
        {
            Dispose();
            m_Log.Add($"> {invocation}");
            try
            {
                m_Process = ChildProcess.Start(invocation, m_Log);
                (activity, failure, m_Succeeded) = (newActivity, null, succeeded);
            }
            catch (IOException exception)
            {
                failure = exception.Message;
            }
        }

        /// <summary>Notices whether the program has ended.</summary>
        public void Update()
        {
            if (activity == null || !(m_Process.exitCode is int code))
                return;
            failure = code == 0 ? null : $"{activity} failed with exit code {code}. The output below says why.";
            // Releasing the process now could cut off the last of its output, so the next start does that.
            activity = null;
            if (code == 0)
                m_Succeeded?.Invoke();
        }

        public void Dispose()
        {
            m_Process?.Dispose();
            (m_Process, activity) = (null, null);
        }
    }
}
