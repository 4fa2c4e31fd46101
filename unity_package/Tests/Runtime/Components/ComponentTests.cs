using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace HandCue.Tests
{
    /// <summary>The components in a running scene. The test plays the engine, so none need be installed.</summary>
    sealed class ComponentTests
    {
        readonly List<GameObject> m_Created = new List<GameObject>();
        HandCueRig m_Rig;
        Stage m_Stage;

        [SetUp]
        public void AddARig()
        {
            m_Rig = Keep(new GameObject("Rig")).AddComponent<HandCueRig>();
            m_Rig.session.client.Disconnect();
            m_Stage = new Stage(m_Rig.session);
        }

        [TearDown]
        public void ClearTheScene()
        {
            m_Created.ForEach(Object.DestroyImmediate);
            m_Created.Clear();
        }

        [Test]
        public void AGrabbableIsTintedFollowsTheHandAndIsThrown()
        {
            var body = Cube().AddComponent<Rigidbody>();
            body.gameObject.AddComponent<Grabbable>();
            m_Stage.Grab(HandSide.Right, Vector3.zero.ToCore());
            for (var i = 1; i <= 20; i++)
                m_Stage.Move(HandSide.Right, new Vector3(0f, 0f, 0.01f * i).ToCore());
            Assert.IsTrue(body.isKinematic && body.GetComponent<Renderer>().HasPropertyBlock());
            Assert.AreEqual(0.2f, body.transform.position.z, 1e-4);

            m_Stage.Release(HandSide.Right);
            Assert.IsFalse(body.isKinematic);
            Assert.AreEqual(1f, body.linearVelocity.z, 1e-2);
        }

        [Test]
        public void DisablingAHeldGrabbableReleasesIt()
        {
            var grabbable = Cube().AddComponent<Grabbable>();
            var releases = 0;
            grabbable.onReleased.AddListener(() => releases++);
            m_Stage.Grab(HandSide.Left, Vector3.zero.ToCore());
            grabbable.enabled = false;
            Assert.AreEqual(1, releases);
            Assert.IsFalse(m_Rig.session.grabbing.left.isHolding || grabbable.GetComponent<Renderer>().HasPropertyBlock());
        }

        [UnityTest]
        public IEnumerator ADialTurnsClockwiseAndReportsItsValue()
        {
            var dial = Cube().AddComponent<Dial>();
            var values = new List<float>();
            dial.onValueChanged.AddListener(values.Add);
            yield return null;

            m_Stage.Grab(HandSide.Right, Vector3.zero.ToCore());
            m_Stage.Rotate(HandSide.Right, 90f);
            CollectionAssert.AreEqual(new[] { 0.5f, 1f }, values);
            Assert.AreEqual(1f, dial.transform.up.x, 1e-4);
        }

        [Test]
        public void ACommandIsListenedForAndRaisedOnlyWhileEnabled()
        {
            var command = Keep(new GameObject("Command")).AddComponent<GestureCommand>();
            var raised = new List<string>();
            command.gesture = Gestures.Wave;
            command.onPerformed.AddListener(() => raised.Add("wired"));
            command.performed += handEvent => raised.Add(handEvent.name);
            m_Stage.Perform(Gestures.Wave);
            CollectionAssert.AreEqual(new[] { Gestures.Wave }, m_Rig.session.commands.gestures);

            command.enabled = false;
            m_Stage.Step(100);
            m_Stage.Perform(Gestures.Wave);
            CollectionAssert.AreEqual(new[] { "wired", Gestures.Wave }, raised);
            CollectionAssert.AreEqual(new string[0], m_Rig.session.commands.gestures);
        }

        [Test]
        public void ComponentsMoveToARigThatReplacesTheirs()
        {
            var grabbable = Cube().AddComponent<Grabbable>();
            Object.DestroyImmediate(m_Rig.gameObject);
            AddARig();
            m_Stage.Grab(HandSide.Right, Vector3.zero.ToCore());
            Assert.AreEqual(GrabState.Held, grabbable.state);
        }

#if UNITY_EDITOR
        [UnityTest]
        public IEnumerator ThePrefabSimulatesHandsWithoutAHeadset()
        {
            var prefab = UnityEditor.AssetDatabase.LoadAssetAtPath<GameObject>($"Packages/{HandCueInfo.PackageName}/Prefabs/HandCue.prefab");
            var rig = Keep(Object.Instantiate(prefab)).GetComponent<HandCueRig>();
            rig.session.client.Disconnect();
            rig.GetComponent<SimulatedHands>().simulator.left.target = Vector3.up.ToCore();
            yield return null;
            yield return null;
            Assert.IsTrue(rig.source is SimulatedHands);
            Fakes.AssertNear(Vector3.up.ToCore(), rig.session.frame.left.pinchPoint);
        }
#endif

        GameObject Cube() => Keep(GameObject.CreatePrimitive(PrimitiveType.Cube));

        GameObject Keep(GameObject created)
        {
            m_Created.Add(created);
            return created;
        }
    }
}
