public class Forgotten : UdonSharpBehaviour { }
//                       ^^^^^^^^^^^^^^^^^^ CS0246
