// The formats.

export type Format =
  'npy' | 'npz' | 'safetensors' | 'raw' | 'text' | 'torch' | 'pickle' | 'gguf' | 'onnx';

export interface FormatInfo {
  name: Format;
  /** Without their dots, the usual one first. */
  extensions: string[];
  /** Whether it holds arrays by name. */
  named: boolean;
  writable: boolean;
  /** The write options that only it takes. */
  writeOptions: string[];
}

/** Every format that is read. */
export const formats: ReadonlyArray<FormatInfo>;
