using System;
using System.IO;
using System.Linq;
using System.Net.Security;
using System.Security.Authentication;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;

namespace HandCue.Transport
{
    /// <summary>The client's side of docs/wifi.md: TLS with a pinned certificate, and only then the token.</summary>
    static class PairedTls
    {
        const int k_Accepted = 1;
        const string k_Remedy = "Press Pair in Window > HandCue, and build again.";

        /// <summary>Gives the encrypted stream, once the engine has admitted this client.</summary>
        /// <exception cref="RefusalException">The certificate is not the pinned one, or the engine refused the token.</exception>
        public static Stream Open(Stream plain, Route route)
        {
            bool? isPinned = null;
            var tls = new SslStream(plain, false, (sender, certificate, chain, errors) => (isPinned = Matches(certificate, route.pairing.pin)).Value);
            try
            {
                // The pin takes the place of names, dates and chains. 1.2 is the newest version that .NET Standard names.
                tls.AuthenticateAsClient("engine", null, SslProtocols.Tls12, false);
                if (isPinned != true)
                    throw new AuthenticationException();
                ShowToken(tls, route);
                return tls;
            }
            catch (Exception)
            {
                tls.Dispose();
                if (isPinned == false)
                    throw new RefusalException($"{route} is not the engine that was paired: its certificate differs. {k_Remedy}");
                throw;
            }
        }

        static bool Matches(X509Certificate certificate, byte[] pin)
        {
            using var sha256 = SHA256.Create();
            return certificate != null && sha256.ComputeHash(certificate.GetRawCertData()).SequenceEqual(pin);
        }

        static void ShowToken(Stream tls, Route route)
        {
            var answer = new byte[1];
            tls.Write(route.pairing.token, 0, route.pairing.token.Length);
            if (tls.Read(answer, 0, 1) == 0 || answer[0] != k_Accepted)
                throw new RefusalException($"The engine at {route} refused the token, which may have been revoked. {k_Remedy}");
        }
    }
}
