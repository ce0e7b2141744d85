// Runs Vantage on System.Numerics arrays with no copy, and compares each result with System.Numerics' own.
using System.Numerics;
using Vantage;

const int count = 10_000;
var random = new Random(1);
Vector3 Point() => (new Vector3(random.NextSingle(), random.NextSingle(), random.NextSingle()) * 2 - Vector3.One) * 100;
T[] Many<T>(Func<T> make) => [.. Enumerable.Range(0, count).Select(_ => make())];

Vector3[] points = Many(Point);
Quaternion[] turns = Many(() => Quaternion.Normalize(new Quaternion(Point(), 50)));
Vector4[] spheres = Many(() => new Vector4(Point(), random.NextSingle()));
var views = new Matrix4x4[count];
var turned = new Vector3[count];
var visible = new uint[count];
Vector3 target = Vector3.Zero, up = Vector3.UnitY;
Matrix4x4 viewProjection = Matrix4x4.CreateLookAt(new Vector3(3, 4, 5), target, up)
    * Matrix4x4.CreatePerspectiveFieldOfView(1, 1.5f, 1, 80);
int seen;

unsafe
{
    fixed (Vector3* p = points, t = turned)
    fixed (Quaternion* q = turns)
    fixed (Matrix4x4* v = views)
    fixed (Vector4* s = spheres)
    fixed (uint* indices = visible)
    {
        Vector3* shared = stackalloc[] { target, up };
        View targets = View.Repeat(&shared[0]), ups = View.Repeat(&shared[1]);
        Native.LookAt(View.Of(p, count), targets, ups, View.Of(v, count), Hand.Right).Check();
        Native.Rotate(View.Of(q, count), View.Of(p, count), View.Of(t, count)).Check();

        Frustum frustum = Native.FrustumFromMatrix(viewProjection, new Clip(Hand.Right, Depth.ZeroToOne));
        Bounds bounds = Native.Spheres(new View(&s->X, count, sizeof(Vector4)), new View(&s->W, count, sizeof(Vector4)));
        seen = Native.Cull(&frustum, &bounds, indices, count).Check();
    }
}

Matrix4x4 rows = Matrix4x4.Transpose(viewProjection);
Vector4[] sides = [rows.W + rows.X, rows.W - rows.X, rows.W + rows.Y, rows.W - rows.Y, rows.Z, rows.W - rows.Z];
Plane[] planes = [.. sides.Select(side => Plane.Normalize(new Plane(side)))];
HashSet<uint> kept = [.. visible.Take(seen)];

bool Agrees(int i)
{
    Vector3 probe = new(1, 2, 3), center = spheres[i].AsVector3();
    Vector3 inView = Vector3.Transform(probe, Matrix4x4.CreateLookAt(points[i], target, up));
    float depthInside = planes.Min(plane => Plane.DotCoordinate(plane, center)) + spheres[i].W;
    return Vector3.Distance(Vector3.Transform(probe, views[i]), inView) < 1e-3f
        && Vector3.Distance(turned[i], Vector3.Transform(points[i], turns[i])) < 1e-3f
        && (Math.Abs(depthInside) < 1e-2f || kept.Contains((uint)i) == depthInside > 0);
}

int disagreements = Enumerable.Range(0, count).Count(i => !Agrees(i));
Console.WriteLine($"{seen} of {count} spheres are visible; {disagreements} results differ from System.Numerics.");
return disagreements == 0 && seen > 0 ? 0 : 1;
