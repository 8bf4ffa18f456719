namespace Tsuyu
{
    /// <summary>A file or a folder to check.</summary>
    public sealed class SourceFile
    {
        private readonly string path;
        private readonly string? text;

        /// <param name="path">Where it is, or will be once it is saved.</param>
        /// <param name="text">What to check in place of the file's content.</param>
        public SourceFile(string path, string? text = null)
        {
            this.path = System.IO.Path.GetFullPath(path);
            this.text = text;
        }

        internal JsonText WriteTo(JsonText json) => text == null
            ? json.Quoted(path)
            : json.Raw("{\"path\":").Quoted(path).Raw(",\"text\":").Quoted(text).Raw('}');
    }
}
