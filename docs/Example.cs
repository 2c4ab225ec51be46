// gridreach from C#, on Mono or .NET. It needs libgridreach.so or gridreach.dll beside it.

using System;
using System.Runtime.InteropServices;

sealed class World : IDisposable {
  const string Library = "gridreach";
  const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

  [StructLayout(LayoutKind.Sequential)]
  struct Path {
    public double Length, Distance;
    public long Straight, Diagonal, Turns;
    public int Status, Start, Goal, Snapped;
    public IntPtr Waypoints, WaypointCount, Cells, CellCount, Links, LinkCount;
  }

  [DllImport(Library)] static extern IntPtr gr_last_error();
  [DllImport(Library)] static extern void gr_close(IntPtr world);
  [DllImport(Library)] static extern int gr_open(
      [MarshalAs(Utf8)] string options, IntPtr files, IntPtr count, out IntPtr world);
  [DllImport(Library)] static extern int gr_block(
      IntPtr world, double[] places, IntPtr count, IntPtr rowSize, [MarshalAs(Utf8)] string options);
  [DllImport(Library)] static extern int gr_find_path(
      IntPtr world, double[] starts, IntPtr startCount, double[] goals, IntPtr goalCount,
      [MarshalAs(Utf8)] string options, out IntPtr path);

  static readonly IntPtr One = new IntPtr(1);
  IntPtr handle;

  static void Check(int result) {
    if (result != 0) throw new ArgumentException(Marshal.PtrToStringUTF8(gr_last_error()));
  }

  public World(string options) => Check(gr_open(options, IntPtr.Zero, IntPtr.Zero, out handle));

  public void Block(params double[] rect) =>
      Check(gr_block(handle, rect, One, new IntPtr(rect.Length), null));

  // The x and y of each waypoint in turn. They are copied, since the next path replaces them.
  public double[] FindPath(double[] from, double[] to) {
    Check(gr_find_path(handle, from, One, to, One, null, out IntPtr found));
    Path path = Marshal.PtrToStructure<Path>(found);
    var waypoints = new double[2 * (int)path.WaypointCount];
    if (waypoints.Length > 0) Marshal.Copy(path.Waypoints, waypoints, 0, waypoints.Length);
    return waypoints;
  }

  public void Dispose() {
    gr_close(handle);
    handle = IntPtr.Zero;
  }
}

static class Example {
  static void Main() {
    using (var world = new World("{\"size\":\"100000x100000\"}")) {
      world.Block(0, 10, 99998, 10);
      double[] waypoints = world.FindPath(new double[] {0, 9}, new double[] {0, 11});
      Console.WriteLine(string.Join(" ", waypoints));  // 0 9 99999 9 99999 11 0 11
      try {
        world.Block(1, 2, 3);
      } catch (ArgumentException error) {
        Console.WriteLine(error.Message);  // a point is 2 numbers on this map, and a rectangle is 4, not 3
      }
    }
  }
}
