public class Door : UdonSharp.UdonSharpBehaviour
{
    public void Open()
    {
        /* 扉🚪 */ try { } finally { }
    }

    public int Depth(int n) => n == 0 ? 0 : n + Depth(n - 1);
}
