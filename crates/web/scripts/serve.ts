import { PAGE } from "./folders.js";
import { serve } from "./server.js";

const { url } = await serve(PAGE, Number(process.argv[2] ?? 8000));
console.log(`The page is at ${url} until you press Ctrl-C.`);
