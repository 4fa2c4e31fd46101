// Shades by the surface's direction alone. It has no LightMode tag and reads no lights, so the built-in pipeline and
// URP both draw it, and it looks the same against any room.
Shader "HandCue/Shaded"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Shading ("Shading", Range(0, 1)) = 0.55
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" "Queue" = "Geometry" }

        Pass
        {
            CGPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _MainTex_ST;
            half4 _Color;
            half _Shading;

            struct Attributes
            {
                float4 vertex : POSITION;
                float3 normal : NORMAL;
                float2 uv : TEXCOORD0;
                UNITY_VERTEX_INPUT_INSTANCE_ID
            };

            struct Varyings
            {
                float4 position : SV_POSITION;
                float2 uv : TEXCOORD0;
                half brightness : TEXCOORD1;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            Varyings Vertex(Attributes input)
            {
                Varyings output;
                UNITY_SETUP_INSTANCE_ID(input);
                UNITY_INITIALIZE_OUTPUT(Varyings, output);
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
                output.position = UnityObjectToClipPos(input.vertex);
                output.uv = TRANSFORM_TEX(input.uv, _MainTex);
                float facing = dot(UnityObjectToWorldNormal(input.normal), normalize(float3(0.35, 0.8, -0.5)));
                output.brightness = 1 - _Shading * (0.5 - 0.5 * facing);
                return output;
            }

            half4 Fragment(Varyings input) : SV_Target
            {
                // Passthrough shows wherever alpha is below 1.
                return half4(tex2D(_MainTex, input.uv).rgb * _Color.rgb * input.brightness, 1);
            }
            ENDCG
        }
    }
}
