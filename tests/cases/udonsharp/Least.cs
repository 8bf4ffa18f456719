public class Least : UdonSharp.UdonSharpBehaviour
{
    const int Floor = -2147483648;

    int Lowest() => -2147483648;
    //              ^^^^^^^^^^^ unsupported-syntax write int.MinValue
    long Wide() => -2147483648u + Floor;
}
