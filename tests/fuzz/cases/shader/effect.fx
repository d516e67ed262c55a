#if A
float4x4 W : WORLD <string n = "a";>; float g = 3, h[2] = {1, 2};
#endif
texture t; sampler s = sampler_state { Texture = <t>; }; /* a comment */
float4 V(float4 p : POSITION0) : POSITION0 { return mul(p, W); }
technique T { pass P { VertexShader = compile vs_2_0 V(); SetPixelShader(CompileShader(ps_4_0, V())); } }
