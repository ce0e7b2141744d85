// The part of vantage/vantage.h that the example calls. System.Numerics' Vector3, Vector4, Quaternion, Plane and
// Matrix4x4 lie in memory as the library's own items do.
using System.Numerics;
using System.Runtime.InteropServices;

namespace Vantage;

/// <summary>vantage_in and vantage_out. The memory must stay pinned while the view is in use.</summary>
public readonly unsafe struct View(void* first, int count, int stride)
{
    public readonly void* First = first;
    public readonly void* Y = null, Z = null, W = null;
    public readonly nuint Count = (nuint)count, Stride = (nuint)stride;
    public readonly int Layout = 1; // VANTAGE_LAYOUT_ITEMS

    public static View Of<T>(T* items, int count) where T : unmanaged => new(items, count, sizeof(T));
    public static View Repeat<T>(T* value) where T : unmanaged => new(value, 1, 0);
}

[StructLayout(LayoutKind.Sequential)]
public readonly struct Result
{
    private readonly int error;
    private readonly nuint count;
    private readonly nint message;

    /// <summary>The call's count. Throws if the call failed.</summary>
    public int Check() => error == 0 ? (int)count : throw new ArgumentException(Marshal.PtrToStringUTF8(message));
}

public enum Hand { Right = 1, Left }
public enum Depth { ZeroToOne = 1, MinusOneToOne }

public readonly record struct Clip(Hand Hand, Depth Depth, byte ReversedZ = 0, byte FlipY = 0);

public unsafe struct Frustum { private fixed ulong contents[32]; }
public unsafe struct Bounds { private fixed ulong contents[80]; }

public static unsafe class Native
{
    [DllImport("vantage", EntryPoint = "vantage_look_at")]
    public static extern Result LookAt(View eye, View target, View up, View view, Hand hand, void* parallel = null);

    [DllImport("vantage", EntryPoint = "vantage_rotate")]
    public static extern Result Rotate(View unit, View v, View rotated, void* parallel = null);

    [DllImport("vantage", EntryPoint = "vantage_frustum_from_matrix")]
    public static extern Frustum FrustumFromMatrix(Matrix4x4 viewProjection, Clip clip);

    [DllImport("vantage", EntryPoint = "vantage_spheres")]
    public static extern Bounds Spheres(View center, View radius);

    [DllImport("vantage", EntryPoint = "vantage_cull")]
    public static extern Result Cull(Frustum* frustum, Bounds* bounds, uint* visible, nuint room, void* options = null);
}
