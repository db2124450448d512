from core.edit_forms import Digests as Digests
