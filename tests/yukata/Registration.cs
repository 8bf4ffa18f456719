// The stand-in's Register methods: exactly the overloads that YukataScript has.
using System;
using V = YS.Variable;

namespace YS
{
    public sealed unsafe partial class TypeModule
    {
#if !ENABLE_IL2CPP
        static IntPtr Of(Delegate stub) => stub.Method.MethodHandle.GetFunctionPointer();

        public void RegisterConstructor(Action<V> s) => AddConstructor(Of(s));
        public void RegisterConstructor(Type a, Action<V, V> s) => AddConstructor(Of(s), a);
        public void RegisterConstructor(Type a, Type b, Action<V, V, V> s) => AddConstructor(Of(s), a, b);
        public void RegisterConstructor(Type a, Type b, Type c, Action<V, V, V, V> s) =>
            AddConstructor(Of(s), a, b, c);
        public void RegisterConstructor(Type a, Type b, Type c, Type d, Action<V, V, V, V, V> s) =>
            AddConstructor(Of(s), a, b, c, d);
        public void RegisterFieldGetter(string n, Action<V> s) => AddField("get_", n, Of(s));
        public void RegisterPropertyGetter(string n, Action<V> s) => AddMethod("get_" + n, null, 1, Of(s));
        public void RegisterFieldGetter(string n, Action<V, V> s) => AddField("get_", n, Of(s));
        public void RegisterPropertyGetter(string n, Action<V, V> s) => AddMethod("get_" + n, null, 2, Of(s));
        public void RegisterFieldSetter(string n, Action<V> s) => AddField("set_", n, Of(s));
        public void RegisterPropertySetter(string n, Action<V> s) => AddMethod("set_" + n, null, 1, Of(s));
        public void RegisterFieldSetter(string n, Action<V, V> s) => AddField("set_", n, Of(s));
        public void RegisterPropertySetter(string n, Action<V, V> s) => AddMethod("set_" + n, null, 2, Of(s));
        public void RegisterMethod0(string n, Action s) => AddMethod(n, null, 0, Of(s));
        public void RegisterMethod1(string n, Action<V> s) => AddMethod(n, null, 1, Of(s));
        public void RegisterMethod2(string n, Action<V, V> s) => AddMethod(n, null, 2, Of(s));
        public void RegisterMethod3(string n, Action<V, V, V> s) => AddMethod(n, null, 3, Of(s));
        public void RegisterMethod4(string n, Action<V, V, V, V> s) => AddMethod(n, null, 4, Of(s));
        public void RegisterMethod5(string n, Action<V, V, V, V, V> s) => AddMethod(n, null, 5, Of(s));
        public void RegisterMethod0(string n, Type[] t, Action s) => AddMethod(n, t, 0, Of(s));
        public void RegisterMethod1(string n, Type[] t, Action<V> s) => AddMethod(n, t, 1, Of(s));
        public void RegisterMethod2(string n, Type[] t, Action<V, V> s) => AddMethod(n, t, 2, Of(s));
        public void RegisterMethod3(string n, Type[] t, Action<V, V, V> s) => AddMethod(n, t, 3, Of(s));
        public void RegisterMethod4(string n, Type[] t, Action<V, V, V, V> s) => AddMethod(n, t, 4, Of(s));
        public void RegisterMethod5(string n, Type[] t, Action<V, V, V, V, V> s) => AddMethod(n, t, 5, Of(s));
        public void RegisterMethod6(string n, Type[] t, Action<V, V, V, V, V, V> s) => AddMethod(n, t, 6, Of(s));
#else
        public void RegisterConstructor(delegate*<V, void> s) => AddConstructor((IntPtr)s);
        public void RegisterConstructor(Type a, delegate*<V, V, void> s) => AddConstructor((IntPtr)s, a);
        public void RegisterConstructor(Type a, Type b, delegate*<V, V, V, void> s) => AddConstructor((IntPtr)s, a, b);
        public void RegisterConstructor(Type a, Type b, Type c, delegate*<V, V, V, V, void> s) =>
            AddConstructor((IntPtr)s, a, b, c);
        public void RegisterConstructor(Type a, Type b, Type c, Type d, delegate*<V, V, V, V, V, void> s) =>
            AddConstructor((IntPtr)s, a, b, c, d);
        public void RegisterFieldGetter(string n, delegate*<V, void> s) => AddField("get_", n, (IntPtr)s);
        public void RegisterPropertyGetter(string n, delegate*<V, void> s) => AddMethod("get_" + n, null, 1, (IntPtr)s);
        public void RegisterFieldGetter(string n, delegate*<V, V, void> s) => AddField("get_", n, (IntPtr)s);
        public void RegisterPropertyGetter(string n, delegate*<V, V, void> s) => AddMethod("get_" + n, null, 2, (IntPtr)s);
        public void RegisterFieldSetter(string n, delegate*<V, void> s) => AddField("set_", n, (IntPtr)s);
        public void RegisterPropertySetter(string n, delegate*<V, void> s) => AddMethod("set_" + n, null, 1, (IntPtr)s);
        public void RegisterFieldSetter(string n, delegate*<V, V, void> s) => AddField("set_", n, (IntPtr)s);
        public void RegisterPropertySetter(string n, delegate*<V, V, void> s) => AddMethod("set_" + n, null, 2, (IntPtr)s);
        public void RegisterMethod0(string n, delegate*<void> s) => AddMethod(n, null, 0, (IntPtr)s);
        public void RegisterMethod1(string n, delegate*<V, void> s) => AddMethod(n, null, 1, (IntPtr)s);
        public void RegisterMethod2(string n, delegate*<V, V, void> s) => AddMethod(n, null, 2, (IntPtr)s);
        public void RegisterMethod3(string n, delegate*<V, V, V, void> s) => AddMethod(n, null, 3, (IntPtr)s);
        public void RegisterMethod4(string n, delegate*<V, V, V, V, void> s) => AddMethod(n, null, 4, (IntPtr)s);
        public void RegisterMethod5(string n, delegate*<V, V, V, V, V, void> s) => AddMethod(n, null, 5, (IntPtr)s);
        public void RegisterMethod0(string n, Type[] t, delegate*<void> s) => AddMethod(n, t, 0, (IntPtr)s);
        public void RegisterMethod1(string n, Type[] t, delegate*<V, void> s) => AddMethod(n, t, 1, (IntPtr)s);
        public void RegisterMethod2(string n, Type[] t, delegate*<V, V, void> s) => AddMethod(n, t, 2, (IntPtr)s);
        public void RegisterMethod3(string n, Type[] t, delegate*<V, V, V, void> s) => AddMethod(n, t, 3, (IntPtr)s);
        public void RegisterMethod4(string n, Type[] t, delegate*<V, V, V, V, void> s) => AddMethod(n, t, 4, (IntPtr)s);
        public void RegisterMethod5(string n, Type[] t, delegate*<V, V, V, V, V, void> s) => AddMethod(n, t, 5, (IntPtr)s);
        public void RegisterMethod6(string n, Type[] t, delegate*<V, V, V, V, V, V, void> s) => AddMethod(n, t, 6, (IntPtr)s);
#endif
    }
}
