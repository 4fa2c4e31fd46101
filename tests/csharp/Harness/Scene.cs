using System;
using System.Collections.Generic;
using System.Numerics;
using HandCue.Tests;

namespace HandCue.Harness
{
    /// <summary>A session with things in it, which prints all that happens to them.</summary>
    sealed class Scene : IDisposable
    {
        float m_Reach = GrabTarget.DefaultReach;

        /// <param name="contents">
        /// Any of <c>ball=X,Y,Z</c>, <c>dial=X,Y,Z</c>, <c>command=GESTURE</c>, <c>listen=all</c> and <c>gestures=FOLDER</c>,
        /// which is loaded and saved to. <c>reach=METRES</c> applies to the balls after it.
        /// </param>
        public Scene(IEnumerable<string> contents)
        {
            session.eventReceived += handEvent => Json.Print(new { @event = handEvent });
            session.client.statusChanged += () => Json.Print(new { connection = session.client.state, session.client.status });
            session.client.errorReceived += error => Json.Print(new { error });
            session.lesson.promptChanged += () => Json.Print(new { session.lesson.prompt });
            session.lesson.judged += verdict => Json.Print(new { verdict = verdict.summary, verdict.warnings, learned = verdict.file?.name });
            foreach (var item in contents)
            {
                var parts = item.Split('=', 2);
                Action<string> add = parts[0] switch
                {
                    "ball" => AddBall,
                    "dial" => AddDial,
                    "command" => AddCommand,
                    "gestures" => path => Use(new GestureFolder(path)),
                    "reach" => metres => m_Reach = Arguments.Number(metres),
                    "listen" => _ => session.listenForAll = true,
                    _ => throw new ArgumentException($"A scene cannot hold {item}."),
                };
                add(parts[1]);
            }
        }

        public Session session { get; } = new Session();

        public void Dispose() => session.Dispose();

        void Use(GestureFolder folder)
        {
            folder.Read(error => Json.Print(new { error })).ForEach(session.client.taught.Define);
            session.client.taught.learned += file => folder.Save(file);
        }

        void AddBall(string place)
        {
            var ball = new Manipulation(new Ball(Arguments.Point(place))) { reach = m_Reach };
            ball.stateChanged += state => Json.Print(new
            {
                ball = state,
                ball.body.placement.position,
                up = Vector3.Transform(Vector3.UnitY, ball.body.placement.rotation),
                ball.body.placement.scale,
                ball.releaseVelocity,
            });
            session.grabbing.Add(ball);
        }

        void AddDial(string place)
        {
            var dial = new DialControl(new Ball(Arguments.Point(place))) { value = 0.5f };
            dial.valueChanged += value => Json.Print(new { dial = value });
            session.grabbing.Add(dial);
        }

        void AddCommand(string gesture)
        {
            var command = new Command(gesture);
            command.performed += handEvent => Json.Print(new { command = handEvent.name, handEvent.time });
            session.commands.Add(command);
        }
    }
}
