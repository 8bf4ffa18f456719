// Only the names count. NEWER adds what an update of the SDK would.
namespace VRC.Udon.Wrapper.Modules
{
    public class ExternSystemBoolean
    {
        extern void __op_UnaryNegation__SystemBoolean__SystemBoolean();
        extern void __op_ConditionalAnd__SystemBoolean_SystemBoolean__SystemBoolean();
    }

    public class ExternSystemInt32
    {
        extern void __get_MaxValue__SystemInt32();
        extern void __op_LeftShift__SystemInt32_SystemInt32__SystemInt32();
        extern void __op_Multiplication__SystemInt32_SystemInt32__SystemInt32();
        extern void __op_UnaryMinus__SystemInt32__SystemInt32();
    }

    public class ExternSystemSingle
    {
        extern void __op_Equality__SystemSingle_SystemSingle__SystemBoolean();
        extern void __op_LessThan__SystemSingle_SystemSingle__SystemBoolean();
    }

    public class ExternSystemString { extern void __Split__SystemCharArray__SystemStringArray(); }

    public class ExternSystemObjectArray
    {
        extern void __ctor__SystemInt32__SystemObjectArray();
        extern void __Get__SystemInt32__SystemObject();
        extern void __Set__SystemInt32_SystemObject__SystemVoid();
        extern void __get_Length__SystemInt32();
    }

    // These two lack a getter and a setter. Only an array of Unity objects may borrow those above.
    public class ExternUnityEngineLampArray
    {
        extern void __ctor__SystemInt32__UnityEngineLampArray();
        extern void __get_Length__SystemInt32();
    }

    public class ExternUnityEngineVector3Array
    {
        extern void __ctor__SystemInt32__UnityEngineVector3Array();
        extern void __get_Length__SystemInt32();
    }

    public class ExternUnityEngineComponent
    {
        extern void __GetComponent__T();
        extern void __GetComponents__ListT__SystemVoid();
    }

    public class ExternUnityEngineLamp
    {
        class Helper { extern void __NotAnExtern__SystemVoid(); }

        extern void GetExternFunctionDelegate();
        extern void __ctor____UnityEngineLamp();
        extern void __Aim__UnityEngineVector3Ref_SystemSingleRef_SystemInt32Ref__SystemBoolean();
        extern void __Log__SystemString_SystemObjectArray__SystemVoid();
        extern void __get_mode__UnityEngineLampMode();
        extern void __set_mode__UnityEngineLampMode();
        extern void __get_name__SystemString();
#if NEWER
        extern void __get_level__SystemSingle();
#endif
    }

    public class ExternUnityEngineVector3
    {
        extern void __get_x__SystemSingle();
        extern void __get_Item__SystemInt32__SystemSingle();
        extern void __set_Item__SystemInt32_SystemSingle__SystemVoid();
        extern void __op_Multiply__UnityEngineVector3_SystemSingle__UnityEngineVector3();
        extern void __op_Implicit__UnityEngineVector3__SystemSingle();
    }
}
