public class Plain : UnityEngine.MonoBehaviour
{
    public void Open()
    {
        try { } finally { }
    }
}
