// Calls the module's `main`. A panic traps, and so fails this script.

const module_ = new WebAssembly.Module(require("fs").readFileSync(process.argv[2]));

// glow imports the browser's functions, none of which may be called.
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(module_)) {
    (imports[module] ??= {})[name] = () => {
        throw new Error(`${name} was called`);
    };
}
process.exitCode = new WebAssembly.Instance(module_, imports).exports.main(0, 0);
console.log(`main returned ${process.exitCode}`);
