using System;
using System.IO;
using System.Linq;
using System.Threading;
using HandCue.Editor;

namespace HandCue.Harness
{
    /// <summary>Runs programs as the Editor window does.</summary>
    static class Launching
    {
        /// <summary>PROGRAM [ARGUMENTS...]: runs it to its end.</summary>
        public static void Launch(string[] arguments) => Json.Print(Run(new Invocation(arguments[0], arguments.Skip(1).ToArray())));

        /// <summary>FOLDER PACKAGE PORT: installs the engine from the package's clone, starts it, connects and stops it.</summary>
        public static void Install(string[] arguments)
        {
            var installation = new EngineInstallation(arguments[0]);
            Json.Print(Run(installation.InstallEngine(installation.FindUv(), EngineSource.FromFolder(arguments[1]))));

            var path = installation.FindEngine(null);
            using var engine = new JobRunner(new LineLog(100));
            using var session = new Session();
            engine.Start("Serving", EngineCommands.Serve(path, int.Parse(arguments[2]), false));
            new Lockstep(session).Connect(arguments[2]);
            Json.Print(new { path, session.client.engine.version });
        }

        /// <summary>HANDCUE FOLDER: pairs and imports. Once a line has been read, it revokes.</summary>
        public static void Pair(string[] arguments)
        {
            var (name, file, folder) = ($"Unity {arguments[1]}", Path.GetTempFileName(), new PairingFolder(arguments[1]));
            var paired = Run(EngineCommands.Pair(arguments[0], name, " 127.0.0.1", file));
            folder.Import(file);
            File.Delete(file);
            Json.Print(new { paired, folder.file });
            Console.ReadLine();
            Json.Print(new { revoked = Run(EngineCommands.Revoke(arguments[0], name)) });
        }

        static object Run(Invocation invocation)
        {
            var log = new LineLog(100);
            var succeeded = false;
            using var job = new JobRunner(log);
            for (job.Start("The job", invocation, () => succeeded = true); job.activity != null; job.Update())
                Thread.Sleep(10);
            return new { succeeded, job.failure, output = log.ToString() };
        }
    }
}
