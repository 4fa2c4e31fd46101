using System;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;

namespace HandCue.Transport
{
    /// <summary>The shape of <see cref="Dialer.Connect"/>, which a test may replace.</summary>
    delegate Socket Dial(Route route, CancellationToken cancellation);

    /// <summary>Opens TCP connections, in a way that can be cancelled.</summary>
    static class Dialer
    {
        const int k_TimeoutMilliseconds = 2000;

        // Windows is slow to refuse a connection even on loopback, where one is made at once or not at all.
        const int k_LoopbackTimeoutMilliseconds = 200;

        /// <summary>Connects to the host, by IPv4 if it has such an address, since that is what the engine binds.</summary>
        public static Socket Connect(Route route, CancellationToken cancellation)
        {
            if (!IPAddress.TryParse(route.host, out var address))
            {
                address = Dns.GetHostAddresses(route.host).OrderBy(each => each.AddressFamily != AddressFamily.InterNetwork).FirstOrDefault()
                    ?? throw new SocketException((int)SocketError.HostNotFound);
            }

            var socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
            try
            {
                var timeout = IPAddress.IsLoopback(address) ? k_LoopbackTimeoutMilliseconds : k_TimeoutMilliseconds;
                var attempt = socket.BeginConnect(new IPEndPoint(address, route.port), null, null);
                if (WaitHandle.WaitAny(new[] { attempt.AsyncWaitHandle, cancellation.WaitHandle }, timeout) != 0)
                    throw new SocketException((int)SocketError.TimedOut);
                socket.EndConnect(attempt);
                return socket;
            }
            catch (Exception)
            {
                socket.Close();
                throw;
            }
        }
    }
}
