using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;

namespace HandCue
{
    /// <summary>
    /// Turns textures into JPEGs, in order. The GPU reads them back in its own time and a worker thread encodes them, so
    /// the main thread never waits, and only copies the pixels once.
    /// </summary>
    sealed class JpegPipeline
    {
        // A readback takes a few rendered frames, so the full rate needs several under way.
        const int k_Depth = 3;

        readonly Queue<Job> m_Busy = new Queue<Job>();
        readonly Stack<Job> m_Spare = new Stack<Job>();

        public bool hasRoom => m_Busy.Count < k_Depth;

        /// <summary>Why the latest picture was lost, or null.</summary>
        public string problem { get; private set; }

        public void Begin(in Capture capture, int quality)
        {
            var job = m_Spare.Count > 0 ? m_Spare.Pop() : new Job();
            job.Begin(capture, quality);
            m_Busy.Enqueue(job);
        }

        /// <summary>Gives the newest picture that is ready, if any is.</summary>
        public bool TryFinish(out Picture picture)
        {
            picture = default;
            while (m_Busy.Count > 0 && m_Busy.Peek().encoding is { IsCompleted: true })
            {
                var job = m_Busy.Dequeue();
                problem = job.encoding.IsFaulted ? $"The camera's picture was lost. {job.encoding.Exception.GetBaseException().Message}" : null;
                if (problem == null)
                    picture = job.encoding.Result;
                m_Spare.Push(job);
            }
            return picture.jpeg.Count > 0;
        }

        /// <summary>Forgets every picture. Work that is under way ends by itself, in managed memory that nothing else uses.</summary>
        public void Clear()
        {
            m_Busy.Clear();
            m_Spare.Clear();
            problem = null;
        }

        sealed class Job
        {
            readonly Pixels m_Read = new Pixels(), m_Upright = new Pixels();
            Capture m_Capture;
            int m_Quality;

            /// <summary>Null until the pixels have been read back.</summary>
            public Task<Picture> encoding { get; private set; }

            public void Begin(in Capture capture, int quality)
            {
                (m_Capture, m_Quality, encoding) = (capture, quality, null);
                m_Read.Resize(capture.texture.width, capture.texture.height);
                AsyncGPUReadback.Request(capture.texture, 0, TextureFormat.RGBA32, OnReadBack);
            }

            void OnReadBack(AsyncGPUReadbackRequest request)
            {
                if (request.hasError)
                {
                    encoding = Task.FromException<Picture>(new InvalidOperationException("The GPU could not read it back."));
                    return;
                }
                request.GetData<uint>().CopyTo(m_Read.values);
                encoding = Task.Run(Encode);
            }

            Picture Encode()
            {
                var pixels = m_Read;
                if (m_Capture.flipped || m_Capture.quarterTurns != 0)
                {
                    m_Upright.CopyFrom(m_Read, m_Capture.flipped, m_Capture.quarterTurns);
                    pixels = m_Upright;
                }
                var picture = m_Capture.picture;
                picture.jpeg = ImageConversion.EncodeArrayToJPG(
                    pixels.values, GraphicsFormat.R8G8B8A8_UNorm, (uint)pixels.width, (uint)pixels.height, 0, m_Quality);
                return picture;
            }
        }
    }
}
