using System;
using System.Collections.Generic;
using System.Linq;

namespace HandCue
{
    /// <summary>The commands that are enabled. Listeners may add and remove commands while an event is delivered.</summary>
    public sealed class CommandSet
    {
        // Replaced, never changed, so that a delivery can finish over the array that it began with.
        Command[] m_Commands = Array.Empty<Command>();

        /// <summary><see cref="gestures"/> may have changed.</summary>
        public event Action changed;

        /// <summary>The gestures that the commands use, each once.</summary>
        public IEnumerable<string> gestures =>
            m_Commands.Select(command => command.gesture).Where(name => !string.IsNullOrEmpty(name)).Distinct();

        public void Add(Command command)
        {
            if (command == null)
                throw new ArgumentNullException(nameof(command));
            if (Contains(command))
                return;
            m_Commands = m_Commands.Append(command).ToArray();
            command.gestureChanged += RaiseChanged;
            RaiseChanged();
        }

        /// <summary>Removes a command, cancelling or ending a gesture of its that is under way.</summary>
        public void Remove(Command command)
        {
            if (!Contains(command))
                return;
            m_Commands = m_Commands.Where(other => other != command).ToArray();
            command.gestureChanged -= RaiseChanged;
            RaiseChanged();
            command.Interrupt();
        }

        /// <summary>Gives a gesture's event to its commands. A busy hand can finish a command but not issue one.</summary>
        public void Handle(in HandEvent handEvent, bool handIsBusy)
        {
            foreach (var command in m_Commands)
            {
                if (Contains(command))
                    command.Handle(handEvent, handIsBusy);
            }
        }

        bool Contains(Command command) => Array.IndexOf(m_Commands, command) >= 0;

        void RaiseChanged() => changed?.Invoke();
    }
}
