# It reads tables through morris/database.hpp, as any program does.
morris_folder(morris_play solver db platform)
